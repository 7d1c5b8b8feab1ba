#include "pack/destination.hpp"

#include <fmt/core.h>

#include <fstream>

#include "format/pack.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

// An empty file does, and so does a download that was cut short.
bool starts_as_a_pack(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  format::Magic start = format::kPackMagic;
  file.read(start.data(), start.size());
  return file.is_open() && !file.bad() && start == format::kPackMagic;
}

}  // namespace

Result<std::filesystem::path> pack_destination(const std::filesystem::path& output) {
  namespace fs = std::filesystem;
  const auto refusal = [&](std::string_view cause) {
    return Error{ErrorCode::Io, fmt::format("cannot write {}: {}", in_quotes(output.native()), cause)};
  };
  std::error_code error;
  const fs::file_status status = fs::status(output, error);
  if (!status_known(status)) return refusal(error.message());  // such as a loop of links
  // Renaming over a device or a pipe would replace it.
  if (!output.has_filename() || (exists(status) && !is_regular_file(status)))
    return refusal("it is not a regular file");
  if (exists(status) && !starts_as_a_pack(output))
    return refusal("it is not a pack; remove it, or choose another name");

  // weakly_canonical() does not follow a link to a file that is yet to be made.
  fs::path path = fs::absolute(output, error);
  for (std::error_code ignored; !error && fs::is_symlink(path, ignored);) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  if (!error) path = fs::weakly_canonical(path, error);
  if (error) return refusal(error.message());
  return path;
}

}  // namespace kiln::baker

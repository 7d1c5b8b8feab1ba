#include "read_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {

std::string read_file_or_fail(const std::filesystem::path& path) {
  constexpr std::size_t kLargest = std::size_t{1} << 32;
  constexpr std::size_t kPiece = 1 << 16;
  const auto failure = [&](int error) {
    return Failure(fmt::format("cannot read {}: {}", printable(path.string()), std::generic_category().message(error)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (file == nullptr) throw failure(errno);

  std::error_code has_no_size;
  const std::uintmax_t expected = std::filesystem::file_size(path, has_no_size);
  std::string bytes;
  for (std::size_t piece = has_no_size ? kPiece : expected + 1; std::feof(file.get()) == 0; piece = kPiece) {
    const std::size_t size = bytes.size();
    if (size + piece > kLargest) throw failure(EFBIG);
    bytes.resize(size + piece);
    bytes.resize(size + std::fread(bytes.data() + size, 1, piece, file.get()));
    if (std::ferror(file.get()) != 0) throw failure(errno);
  }
  return bytes;
}

}  // namespace kiln::cli

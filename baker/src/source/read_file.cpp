#include "source/read_file.hpp"

#include <utility>
#include "source/source_text.hpp"

namespace kiln::baker {

Result<Bytes> read_whole(std::string_view path, Inputs& inputs) {
  Result<Bytes> bytes = inputs.read(path);
  if (bytes && is_lfs_pointer(bytes->span())) return Error{ErrorCode::Damaged, std::string(kLfsPointerMessage)};
  if (bytes || bytes.error().message.empty()) return bytes;
  return Error{bytes.error().code, "cannot read this file: " + bytes.error().message};
}

std::optional<Bytes> read_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  Result<Bytes> bytes = read_whole(path, inputs);
  if (bytes) return *std::move(bytes);
  if (!bytes.error().message.empty()) diagnostics.error({.file = path}, bytes.error().message);
  return std::nullopt;
}

}  // namespace kiln::baker

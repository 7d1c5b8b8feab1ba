#include "load/directory.hpp"

#include "base/text.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {

Error damaged(std::string_view file, std::string_view cause) {
  return {ErrorCode::Damaged, concat({file, " is damaged: ", cause})};
}

Error wrong_version(std::string_view file, std::uint64_t found, std::uint64_t readable) {
  return {ErrorCode::Incompatible, concat({file, " has format version ", std::to_string(found),
                                           "; this Kiln reads version ", std::to_string(readable)})};
}

Result<Bytes> on_boundary(Result<Bytes> bytes) {
  if (!bytes || reinterpret_cast<std::uintptr_t>(bytes->data()) % format::kAlignment == 0) return bytes;
  return Bytes::aligned_copy(bytes->span());
}

Result<format::Header> read_header(std::string_view file, const Bytes& bytes, const format::Magic& magic,
                                   Checksums checksums) {
  if (bytes.size() < sizeof(format::Header)) return damaged(file, "it is too short to have a header");
  const auto header = load<format::Header>(bytes.data());
  if (header.magic != magic) return damaged(file, "it does not start as such a file does");
  if (header.version != format::kVersion) return wrong_version(file, header.version, format::kVersion);
  if (header.file_size != bytes.size()) {
    return damaged(file, concat({"it has ", std::to_string(bytes.size()), " bytes, and should have ",
                                 std::to_string(header.file_size)}));
  }
  if (header.directory_size >= FLATBUFFERS_MAX_BUFFER_SIZE || sizeof header + header.directory_size > bytes.size()) {
    return damaged(file, "its directory runs past its end");
  }
  if (checksums != Checksums::Trust &&
      checksum(bytes.span().subspan(sizeof header, header.directory_size)) != header.directory_checksum) {
    return damaged(file, "its directory fails its checksum");
  }
  return header;
}

}  // namespace kiln::detail

#include "write/baked_file.hpp"

#include <cassert>
#include <cstring>

#include "base/bulk_memory.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {

BakedFile::BakedFile(const format::Magic& magic, std::size_t directory_size, std::optional<std::uint64_t> body_size)
    : header_{.magic = magic, .directory_size = static_cast<std::uint32_t>(directory_size)} {
  header_.file_size = body_size ? header_.body_offset() + *body_size : sizeof header_ + directory_size;
  bytes_ = shared_bulk_of_zeros(header_.file_size);
}

Bytes BakedFile::finish(std::span<const std::uint8_t> directory) {
  assert(directory.size() == header_.directory_size);
  header_.directory_checksum = checksum(std::as_bytes(directory));
  std::memcpy(bytes_.get(), &header_, sizeof header_);
  std::memcpy(bytes_.get() + sizeof header_, directory.data(), directory.size());
  return {{bytes_.get(), header_.file_size}, bytes_};
}

}  // namespace kiln::baker

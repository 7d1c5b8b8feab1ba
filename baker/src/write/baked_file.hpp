// The frame that catalogs and sections share: a header, a directory, and a body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "format/files.hpp"
#include "kiln/bytes.hpp"

namespace kiln::baker {

// A file of zeros that is being filled in. The body can be written before the directory that describes it, provided
// that the directory's size is known.
class BakedFile {
 public:
  // A file without a body ends with its directory.
  BakedFile(const format::Magic& magic, std::size_t directory_size, std::optional<std::uint64_t> body_size);

  std::span<std::byte> body() {
    return {bytes_.get() + header_.body_offset(), header_.file_size - header_.body_offset()};
  }

  Bytes finish(std::span<const std::uint8_t> directory);

  const format::Header& header() const { return header_; }

 private:
  format::Header header_;
  std::shared_ptr<std::byte> bytes_;
};

}  // namespace kiln::baker

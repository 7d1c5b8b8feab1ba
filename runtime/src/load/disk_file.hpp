// A regular file, open for reading. It stays the same file when its name is given to another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::detail {

// From errno.
Error system_error(std::string_view path);

class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Descriptor();

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

class DiskFile {
 public:
  // `name` is relative to the open `folder`. Errors call the file `path`.
  static Result<DiskFile> open(int folder, const std::string& name, std::string path);

  std::size_t size() const { return size_; }

  // Into a buffer on a 64-byte boundary. Fewer bytes where the file ends sooner.
  Result<Bytes> read(std::uint64_t offset, std::size_t size) const;

  // All of it, read-only.
  Result<Bytes> map() const;

 private:
  DiskFile(Descriptor descriptor, std::size_t size, std::string path)
      : descriptor_(std::move(descriptor)), size_(size), path_(std::move(path)) {}

  Descriptor descriptor_;
  std::size_t size_;
  std::string path_;
};

}  // namespace kiln::detail

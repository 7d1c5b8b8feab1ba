// A regular file, open for reading. It stays the same file when its name is given to another. Paths are UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"
#include "platform/handle.hpp"

namespace kiln::detail {

class DiskFile {
 public:
  static bool exists(const std::string& path);
  static Result<DiskFile> open(const std::string& path);

  // Errors call the file `name`.
  static Result<DiskFile> adopt(Handle handle, std::string name);

  std::size_t size() const { return size_; }

  // Into a buffer on a 64-byte boundary. Fewer bytes where the file ends sooner. A Limit if there is no memory.
  Result<Bytes> read(std::uint64_t offset, std::size_t size) const;

  // All of it, read-only.
  Result<Bytes> map() const;

 private:
  DiskFile(Handle handle, std::size_t size, std::string name)
      : handle_(std::move(handle)), size_(size), name_(std::move(name)) {}

  Handle handle_;
  std::size_t size_;
  std::string name_;
};

}  // namespace kiln::detail

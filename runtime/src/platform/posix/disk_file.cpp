#include "platform/disk_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "platform/aligned_buffer.hpp"
#include "platform/posix/system_error.hpp"

namespace kiln::detail {

bool DiskFile::exists(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

// Without O_NONBLOCK, opening a FIFO would wait for a writer.
Result<DiskFile> DiskFile::open(const std::string& path) {
  Handle handle(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!handle) return system_error(path);
  return adopt(std::move(handle), path);
}

Result<DiskFile> DiskFile::adopt(Handle handle, std::string name) {
  struct stat status {};
  if (fstat(handle.get(), &status) != 0) return system_error(name);
  if (!S_ISREG(status.st_mode)) return Error{ErrorCode::Io, name + ": not a regular file"};
  return DiskFile(std::move(handle), static_cast<std::size_t>(status.st_size), std::move(name));
}

Result<Bytes> DiskFile::read(std::uint64_t offset, std::size_t size) const {
  size = offset < size_ ? std::min<std::uint64_t>(size, size_ - offset) : 0;
  const auto buffer = aligned_buffer(size);
  if (!buffer) return Error{ErrorCode::Limit, name_ + ": there is not enough memory to read it"};
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = pread(handle_.get(), buffer.get() + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return system_error(name_);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return Bytes({buffer.get(), done}, buffer);
}

Result<Bytes> DiskFile::map() const {
  void* mapping = mmap(nullptr, size_, PROT_READ, MAP_SHARED, handle_.get(), 0);
  if (mapping == MAP_FAILED) return system_error(name_);
  return Bytes({static_cast<const std::byte*>(mapping), size_},
               std::shared_ptr<void>(mapping, [size = size_](void* start) { munmap(start, size); }));
}

}  // namespace kiln::detail

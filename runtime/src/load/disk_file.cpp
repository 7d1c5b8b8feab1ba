#include "load/disk_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/aligned_buffer.hpp"
#include "base/text.hpp"

namespace kiln::detail {

Error system_error(std::string_view path) {
  const int code = errno;
  return {code == ENOENT ? ErrorCode::NotFound : ErrorCode::Io,
          concat({path, ": ", std::generic_category().message(code)})};
}

Descriptor::~Descriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<DiskFile> DiskFile::open(int folder, const std::string& name, std::string path) {
  Descriptor file(openat(folder, name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) return system_error(path);
  if (!S_ISREG(status.st_mode)) return Error{ErrorCode::Io, concat({path, ": not a regular file"})};
  return DiskFile(std::move(file), static_cast<std::size_t>(status.st_size), std::move(path));
}

Result<Bytes> DiskFile::read(std::uint64_t offset, std::size_t size) const {
  size = offset < size_ ? std::min<std::uint64_t>(size, size_ - offset) : 0;
  const auto buffer = aligned_buffer(size);
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = pread(descriptor_.get(), buffer.get() + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return system_error(path_);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return Bytes({buffer.get(), done}, buffer);
}

Result<Bytes> DiskFile::map() const {
  void* mapping = mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor_.get(), 0);
  if (mapping == MAP_FAILED) return system_error(path_);
  return Bytes({static_cast<const std::byte*>(mapping), size_},
               std::shared_ptr<void>(mapping, [size = size_](void* start) { munmap(start, size); }));
}

}  // namespace kiln::detail

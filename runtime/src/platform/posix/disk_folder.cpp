#include "platform/disk_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>

#include "platform/posix/system_error.hpp"

namespace kiln::detail {

Result<DiskFolder> DiskFolder::open(const std::string& path) {
  std::error_code ignored;  // the path is then empty, and is not found
  return open(path, std::filesystem::absolute(path, ignored));
}

Result<DiskFolder> DiskFolder::open(const std::string& name, const std::string& path) {
  Handle handle(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!handle) return system_error(name);
  // A file system without locks is still readable.
  while (flock(handle.get(), LOCK_SH) != 0 && errno == EINTR) {
  }
  return DiskFolder(name, path, std::move(handle));
}

Result<DiskFile> DiskFolder::file(std::string_view name) const {
  std::string whole;
  whole.reserve(name_.size() + 1 + name.size());
  whole.append(name_).append("/").append(name);
  Handle file(openat(handle_.get(), &whole[name_.size() + 1], O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) return system_error(whole);
  return DiskFile::adopt(std::move(file), std::move(whole));
}

bool DiskFolder::is_at_its_path() const {
  struct stat held {};
  struct stat named {};
  return fstat(handle_.get(), &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

}  // namespace kiln::detail

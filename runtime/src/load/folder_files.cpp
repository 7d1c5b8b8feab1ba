#include "load/folder_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>

#include "base/text.hpp"

namespace kiln::detail {

Result<std::shared_ptr<FolderFiles>> FolderFiles::at(const std::string& path) {
  std::error_code ignored;  // the path is then empty, and is not found
  return at(path, std::filesystem::absolute(path, ignored));
}

Result<std::shared_ptr<FolderFiles>> FolderFiles::at(const std::string& name, const std::string& path) {
  Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (descriptor.get() < 0) return system_error(name);
  // A file system without locks is still readable.
  while (flock(descriptor.get(), LOCK_SH) != 0 && errno == EINTR) {
  }
  return std::make_shared<FolderFiles>(name, path, std::move(descriptor));
}

Result<Bytes> FolderFiles::open(std::string_view name) {
  // Below this, reading is quicker than mapping and unmapping, and spares one of the process's 65,000 mappings.
  constexpr std::size_t kSmallestMapped = 32768;
  const Result<DiskFile> file = find(name);
  if (!file) return file.error();
  return file->size() < kSmallestMapped ? file->read(0, file->size()) : file->map();
}

Result<Bytes> FolderFiles::read(std::string_view name, std::uint64_t offset, std::size_t size) {
  const Result<DiskFile> file = find(name);
  return file ? file->read(offset, size) : file.error();
}

bool FolderFiles::is_at_its_path() const {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor_.get(), &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

Result<DiskFile> FolderFiles::find(std::string_view name) const {
  return DiskFile::open(descriptor_.get(), std::string(name), concat({name_, "/", name}));
}

}  // namespace kiln::detail

#include "platform/replace_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "platform/handle.hpp"
#include "platform/posix/system_error.hpp"

namespace kiln::detail {
namespace {

Handle open_file(const std::string& path, int flags) {
  return Handle(open(path.c_str(), flags | O_CLOEXEC, 0666));
}

bool write_and_flush(const Handle& file, std::span<const std::byte> bytes) {
  if (ftruncate(file.get(), 0) != 0) return false;
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return fsync(file.get()) == 0;
}

// Whether the file still has that name once no other writer is at it.
bool lock_as(const Handle& file, const std::string& path) {
  while (flock(file.get(), LOCK_EX) != 0) {
    if (errno != EINTR) return true;  // a file system without locks
  }
  struct stat ours {};
  struct stat named {};
  return fstat(file.get(), &ours) != 0 || (stat(path.c_str(), &named) == 0 && ours.st_ino == named.st_ino);
}

}  // namespace

Result<> replace_file(const std::string& path, const std::string& unfinished, std::span<const std::byte> bytes) {
  while (true) {
    const Handle file = open_file(unfinished, O_WRONLY | O_CREAT | O_NOFOLLOW);
    if (!file) return system_error(errno == ELOOP || errno == EISDIR ? unfinished : path);
    if (!lock_as(file, unfinished)) continue;
    if (write_and_flush(file, bytes) && std::rename(unfinished.c_str(), path.c_str()) == 0) break;
    const Error error = system_error(path);
    unlink(unfinished.c_str());
    return error;
  }
  const Handle folder = open_file(path.substr(0, path.rfind('/') + 1) + ".", O_RDONLY | O_DIRECTORY);
  if (folder && fsync(folder.get()) != 0 && errno != EINVAL) return system_error(path);
  return {};
}

}  // namespace kiln::detail

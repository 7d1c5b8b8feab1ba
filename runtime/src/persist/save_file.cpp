// Saves on disk.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/text.hpp"
#include "kiln/saves.hpp"

namespace kiln {
namespace {

class OpenFile {
 public:
  OpenFile(const std::string& path, int flags) : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  OpenFile(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

Error refusal(std::string_view path, int code = errno) {
  return {code == ENOENT ? ErrorCode::NotFound : ErrorCode::Io,
          detail::concat({path, ": ", std::generic_category().message(code)})};
}

bool write_and_flush(const OpenFile& file, std::span<const std::byte> bytes) {
  if (ftruncate(file.get(), 0) != 0) return false;
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return fsync(file.get()) == 0;
}

// Whether the file still has that name once no other writer is at it.
bool lock_as(const OpenFile& file, const std::string& path) {
  while (flock(file.get(), LOCK_EX) != 0) {
    if (errno != EINTR) return true;  // a file system without locks
  }
  struct stat ours {};
  struct stat named {};
  return fstat(file.get(), &ours) != 0 || (stat(path.c_str(), &named) == 0 && ours.st_ino == named.st_ino);
}

}  // namespace

// The unfinished file has one name, so that each kill does not leave another.
Result<> write_save(const std::string& path, std::span<const std::byte> save) {
  const std::string unfinished = path + ".unfinished";
  while (true) {
    const OpenFile file(unfinished, O_WRONLY | O_CREAT | O_NOFOLLOW);
    if (file.get() < 0) return refusal(path);
    if (!lock_as(file, unfinished)) continue;
    if (write_and_flush(file, save) && std::rename(unfinished.c_str(), path.c_str()) == 0) break;
    const Error error = refusal(path);
    unlink(unfinished.c_str());
    return error;
  }
  const OpenFile folder(path.substr(0, path.rfind('/') + 1) + ".", O_RDONLY | O_DIRECTORY);
  if (folder.get() >= 0 && fsync(folder.get()) != 0 && errno != EINVAL) return refusal(path);
  return {};
}

Result<Bytes> read_save(const std::string& path) {
  const OpenFile file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) return refusal(path);
  if (!S_ISREG(status.st_mode)) return Error{ErrorCode::Io, path + ": not a regular file"};
  std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.get(), &bytes[done], bytes.size() - done);
    if (count < 0 && errno != EINTR) return refusal(path);
    if (count == 0) bytes.resize(done);
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return Bytes::adopt(std::move(bytes));
}

}  // namespace kiln

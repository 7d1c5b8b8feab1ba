#include "load/folder_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/aligned_buffer.hpp"
#include "base/text.hpp"

namespace kiln::detail {
namespace {

// Below this, reading is quicker than mapping and unmapping, and spares one of the process's 65,000 mappings.
constexpr std::size_t kSmallestMapped = 32768;

class Descriptor {
 public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~Descriptor() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

Error system_error(std::string_view path) {
  const int code = errno;
  return {code == ENOENT ? ErrorCode::NotFound : ErrorCode::Io,
          concat({path, ": ", std::generic_category().message(code)})};
}

class FolderFiles final : public Files {
 public:
  FolderFiles(std::string folder, Descriptor descriptor)
      : folder_(std::move(folder)), descriptor_(std::move(descriptor)) {}

  Result<Bytes> open(std::string_view name) override {
    const std::string path = concat({folder_, "/", name});
    const Descriptor file(openat(descriptor_.get(), std::string(name).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (file.get() < 0 || fstat(file.get(), &status) != 0) return system_error(path);
    if (!S_ISREG(status.st_mode)) return Error{ErrorCode::Io, concat({path, ": not a regular file"})};
    const auto size = static_cast<std::size_t>(status.st_size);
    return size < kSmallestMapped ? read_whole(file, size, path) : map_whole(file, size, path);
  }

 private:
  static Result<Bytes> map_whole(const Descriptor& file, std::size_t size, std::string_view path) {
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
    if (mapping == MAP_FAILED) return system_error(path);
    return Bytes({static_cast<const std::byte*>(mapping), size},
                 std::shared_ptr<void>(mapping, [size](void* start) { munmap(start, size); }));
  }

  static Result<Bytes> read_whole(const Descriptor& file, std::size_t size, std::string_view path) {
    const auto buffer = aligned_buffer(size);
    std::size_t done = 0;
    while (done < size) {
      const ssize_t count = read(file.get(), buffer.get() + done, size - done);
      if (count == 0) break;
      if (count < 0 && errno != EINTR) return system_error(path);
      if (count > 0) done += static_cast<std::size_t>(count);
    }
    return Bytes({buffer.get(), done}, buffer);
  }

  std::string folder_;
  Descriptor descriptor_;
};

}  // namespace

Result<std::shared_ptr<Files>> open_folder(const std::string& folder) {
  Descriptor descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (descriptor.get() < 0) return system_error(folder);
  // A file system without locks is still readable.
  while (flock(descriptor.get(), LOCK_SH) != 0 && errno == EINTR) {
  }
  return std::shared_ptr<Files>(std::make_shared<FolderFiles>(folder, std::move(descriptor)));
}

}  // namespace kiln::detail

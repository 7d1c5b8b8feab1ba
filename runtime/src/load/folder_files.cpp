#include "load/folder_files.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <utility>

#include "base/text.hpp"
#include "load/disk_file.hpp"

namespace kiln::detail {
namespace {

// Below this, reading is quicker than mapping and unmapping, and spares one of the process's 65,000 mappings.
constexpr std::size_t kSmallestMapped = 32768;

class FolderFiles final : public Files {
 public:
  FolderFiles(std::string folder, Descriptor descriptor)
      : folder_(std::move(folder)), descriptor_(std::move(descriptor)) {}

  Result<Bytes> open(std::string_view name) override {
    const Result<DiskFile> file = find(name);
    if (!file) return file.error();
    return file->size() < kSmallestMapped ? file->read(0, file->size()) : file->map();
  }

  Result<Bytes> read(std::string_view name, std::uint64_t offset, std::size_t size) override {
    const Result<DiskFile> file = find(name);
    return file ? file->read(offset, size) : file.error();
  }

 private:
  Result<DiskFile> find(std::string_view name) const {
    return DiskFile::open(descriptor_.get(), std::string(name), concat({folder_, "/", name}));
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

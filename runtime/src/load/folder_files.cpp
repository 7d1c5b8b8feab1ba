#include "load/folder_files.hpp"

namespace kiln::detail {

Result<std::shared_ptr<FolderFiles>> FolderFiles::of(Result<DiskFolder> folder) {
  if (!folder) return folder.error();
  return std::make_shared<FolderFiles>(*std::move(folder));
}

Result<Bytes> FolderFiles::open(std::string_view name) {
  // Below this, reading is quicker than mapping and unmapping, and spares one of the process's 65,000 mappings.
  constexpr std::size_t kSmallestMapped = 32768;
  const Result<DiskFile> file = folder_.file(name);
  if (!file) return file.error();
  return file->size() < kSmallestMapped ? file->read(0, file->size()) : file->map();
}

Result<Bytes> FolderFiles::read(std::string_view name, std::uint64_t offset, std::size_t size) {
  const Result<DiskFile> file = folder_.file(name);
  return file ? file->read(offset, size) : file.error();
}

}  // namespace kiln::detail

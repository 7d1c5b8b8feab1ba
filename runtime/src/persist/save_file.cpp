// Saves on disk.
#include "kiln/saves.hpp"
#include "platform/disk_file.hpp"
#include "platform/replace_file.hpp"

namespace kiln {

// The unfinished file has one name, so that each kill does not leave another.
Result<> write_save(const std::string& path, std::span<const std::byte> save) {
  return detail::replace_file(path, path + ".unfinished", save);
}

Result<Bytes> read_save(const std::string& path) {
  const Result<detail::DiskFile> file = detail::DiskFile::open(path);
  return file ? file->read(0, file->size()) : file.error();
}

}  // namespace kiln

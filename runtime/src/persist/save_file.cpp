// Saves on disk.
#include "kiln/saves.hpp"
#include "platform/disk_file.hpp"
#include "platform/replace_file.hpp"

namespace kiln {

// The unfinished file has one name, so that each kill does not leave another.
Result<> write_save(const Path& path, std::span<const std::byte> save) {
  return detail::replace_file(path.text(), path.text() + ".unfinished", save);
}

Result<Bytes> read_save(const Path& path) {
  const Result<detail::DiskFile> file = detail::DiskFile::open(path.text());
  return file ? file->read(0, file->size()) : file.error();
}

}  // namespace kiln

#include "platform/disk_folder.hpp"

#include "platform/windows/win32.hpp"

namespace kiln::detail {

Result<DiskFolder> DiskFolder::open(const std::string& path) {
  return open(path, to_utf8(native_path(path)));
}

Result<DiskFolder> DiskFolder::open(const std::string& name, const std::string& path) {
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return system_error(name);
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) return system_error(name, ERROR_DIRECTORY);
  return DiskFolder(name, path.ends_with('\\') ? path : path + '\\', Handle());
}

Result<DiskFile> DiskFolder::file(std::string_view name) const {
  std::string whole = (name_ + '/').append(name);
  Handle file = open_to_read(std::string(path_).append(name));
  return DiskFile::adopt(std::move(file), std::move(whole));
}

bool DiskFolder::is_at_its_path() const {
  return true;
}

}  // namespace kiln::detail

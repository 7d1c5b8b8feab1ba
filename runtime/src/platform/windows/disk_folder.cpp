#include "platform/disk_folder.hpp"

#include "platform/windows/win32.hpp"

namespace kiln::detail {

Result<DiskFolder> DiskFolder::open(const std::string& path) {
  return open(path, to_utf8(native_path(path)));
}

Result<DiskFolder> DiskFolder::open(const std::string& name, const std::string& path) {
  const std::wstring wide = native_path(path);
  const DWORD attributes = GetFileAttributesW(wide.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return system_error(name);
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) return system_error(name, ERROR_DIRECTORY);
  return DiskFolder(name, path.ends_with('\\') ? path : path + '\\', Handle());
}

Result<DiskFile> DiskFolder::file(std::string_view name) const {
  return open_to_read(std::string(path_).append(name), (name_ + '/').append(name));
}

bool DiskFolder::is_at_its_path() const {
  return true;
}

}  // namespace kiln::detail

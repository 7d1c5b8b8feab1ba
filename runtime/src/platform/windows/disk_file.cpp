#include "platform/disk_file.hpp"

#include <algorithm>

#include "platform/aligned_buffer.hpp"
#include "platform/windows/win32.hpp"

namespace kiln::detail {

bool DiskFile::exists(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

Result<DiskFile> DiskFile::open(const std::string& path) {
  return open_to_read(path, path);
}

Result<DiskFile> DiskFile::adopt(Handle handle, std::string name) {
  BY_HANDLE_FILE_INFORMATION status{};
  if (GetFileInformationByHandle(native(handle), &status) == 0) return system_error(name);
  if (GetFileType(native(handle)) != FILE_TYPE_DISK || (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return Error{ErrorCode::Io, name + ": not a regular file"};
  return DiskFile(std::move(handle), std::size_t{status.nFileSizeHigh} << 32 | status.nFileSizeLow, std::move(name));
}

Result<Bytes> DiskFile::read(std::uint64_t offset, std::size_t size) const {
  size = offset < size_ ? std::min<std::uint64_t>(size, size_ - offset) : 0;
  const auto buffer = aligned_buffer(size);
  if (!buffer) return Error{ErrorCode::Limit, name_ + ": there is not enough memory to read it"};
  HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  if (event == nullptr) return system_error(name_);
  const Handle owner(reinterpret_cast<Handle::Native>(event));
  std::size_t done = 0;
  while (done < size) {
    OVERLAPPED place{};
    place.hEvent = event;
    place.Offset = static_cast<DWORD>(offset + done);
    place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    const auto wanted = static_cast<DWORD>(std::min(size - done, kLargestTransfer));
    DWORD count = 0;
    const bool has_begun = ReadFile(native(handle_), buffer.get() + done, wanted, nullptr, &place) != 0 ||
                           GetLastError() == ERROR_IO_PENDING;
    const bool has_read = has_begun && GetOverlappedResult(native(handle_), &place, &count, TRUE) != 0;
    if (!has_read && GetLastError() != ERROR_HANDLE_EOF) return system_error(name_);
    if (count == 0) break;
    done += count;
  }
  return Bytes({buffer.get(), done}, buffer);
}

Result<Bytes> DiskFile::map() const {
  HANDLE mapping = CreateFileMappingW(native(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return system_error(name_);
  const Handle owner(reinterpret_cast<Handle::Native>(mapping));  // the view outlives it
  void* view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size_);
  if (view == nullptr) return system_error(name_);
  return Bytes({static_cast<const std::byte*>(view), size_},
               std::shared_ptr<void>(view, [](void* start) { UnmapViewOfFile(start); }));
}

}  // namespace kiln::detail

#include "platform/windows/win32.hpp"

#include <algorithm>
#include <array>

namespace kiln::detail {
namespace {

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, wide.data(), size));
  return wide;
}

}  // namespace

std::string to_utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                    static_cast<int>(narrow.size()), nullptr, nullptr));
  return narrow;
}

std::wstring native_path(std::string_view path) {
  std::wstring given = to_utf16(path);
  std::replace(given.begin(), given.end(), L'/', L'\\');
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  const DWORD length = GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr);
  if (length == 0 || length >= full.size()) return {};
  full.resize(length);
  if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Handle open_path(const std::wstring& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
  HANDLE handle = CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
  return Handle(reinterpret_cast<Handle::Native>(handle));
}

Result<DiskFile> open_to_read(std::string_view path, std::string name) {
  const std::wstring wide = native_path(path);
  Handle handle = open_path(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
  if (!handle) return system_error(name);
  return DiskFile::adopt(std::move(handle), std::move(name));
}

Error system_error(const std::string& name, DWORD code) {
  std::array<wchar_t, 512> text{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                      text.data(), static_cast<DWORD>(text.size()), nullptr);
  std::string cause = to_utf8({text.data(), length});
  cause.erase(cause.find_last_not_of(". \r\n") + 1);
  if (cause.empty()) cause = "error " + std::to_string(code);
  const bool missing = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND;
  return {missing ? ErrorCode::NotFound : ErrorCode::Io, name + ": " + cause};
}

}  // namespace kiln::detail

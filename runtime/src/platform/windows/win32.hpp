// <windows.h>, and the conversions that every call into it needs.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#include <string>
#include <string_view>

#include "kiln/result.hpp"
#include "platform/disk_file.hpp"
#include "platform/handle.hpp"

namespace kiln::detail {

// The most that one call to ReadFile or WriteFile is given.
inline constexpr std::size_t kLargestTransfer = std::size_t{1} << 30;

// Absolute, and with the prefix that lifts the limit of 260 characters. Empty if it is no path.
std::wstring native_path(std::string_view path);
std::string to_utf8(std::wstring_view text);

Handle open_path(const std::wstring& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags);

// Lets others write, rename and remove it meanwhile, as they can on other systems. It is overlapped, or else threads
// would take turns to read it. Errors call it `name`.
Result<DiskFile> open_to_read(std::string_view path, std::string name);

inline HANDLE native(const Handle& handle) {
  return reinterpret_cast<HANDLE>(handle.get());
}

// Call it before anything is allocated or freed, which may change the last error.
Error system_error(const std::string& name, DWORD code = GetLastError());

}  // namespace kiln::detail

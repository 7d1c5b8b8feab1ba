#include "platform/replace_file.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "platform/windows/win32.hpp"

namespace kiln::detail {
namespace {

// Windows refuses a file for as long as another writer, a reader or a virus scanner has it open.
template <class Attempt>
bool with_patience(const Attempt& attempt) {
  constexpr int kAttempts = 500;
  constexpr DWORD kPauseMilliseconds = 10;
  for (int count = 1; !attempt(); ++count) {
    const DWORD code = GetLastError();
    if (count == kAttempts || (code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED)) return false;
    Sleep(kPauseMilliseconds);
  }
  return true;
}

bool write_and_flush(const Handle& file, std::span<const std::byte> bytes) {
  if (SetEndOfFile(native(file)) == 0) return false;
  while (!bytes.empty()) {
    const auto wanted = static_cast<DWORD>(std::min(bytes.size(), kLargestTransfer));
    DWORD count = 0;
    if (WriteFile(native(file), bytes.data(), wanted, &count, nullptr) == 0) return false;
    bytes = bytes.subspan(count);
  }
  return FlushFileBuffers(native(file)) != 0;
}

// By its handle, so that no other writer can come between the writing and the renaming.
bool rename_to(const Handle& file, const std::wstring& path) {
  const std::size_t name_size = path.size() * sizeof(wchar_t);
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + name_size);
  FILE_RENAME_INFO head{};
  head.ReplaceIfExists = TRUE;
  head.FileNameLength = static_cast<DWORD>(name_size);
  std::memcpy(request.data(), &head, sizeof head);
  std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], path.c_str(), name_size + sizeof(wchar_t));
  const auto size = static_cast<DWORD>(request.size());
  return with_patience(
      [&] { return SetFileInformationByHandle(native(file), FileRenameInfo, request.data(), size) != 0; });
}

}  // namespace

Result<> replace_file(const std::string& path, const std::string& unfinished, std::span<const std::byte> bytes) {
  const std::wstring target = native_path(path);
  const std::wstring source = native_path(unfinished);
  std::optional<Handle> file;
  const auto open_alone = [&] {
    return static_cast<bool>(file.emplace(
        open_path(source, GENERIC_WRITE | DELETE, FILE_SHARE_READ, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT)));
  };
  if (!with_patience(open_alone)) return system_error(path);
  if (write_and_flush(*file, bytes) && rename_to(*file, target)) {
    return FlushFileBuffers(native(*file)) != 0 ? Result<>() : system_error(path);
  }
  const Error error = system_error(path);
  FILE_DISPOSITION_INFO remove{TRUE};
  SetFileInformationByHandle(native(*file), FileDispositionInfo, &remove, sizeof remove);
  return error;
}

}  // namespace kiln::detail

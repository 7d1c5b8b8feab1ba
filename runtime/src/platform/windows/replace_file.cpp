#include "platform/replace_file.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "platform/windows/win32.hpp"

namespace kiln::detail {
namespace {

// Windows refuses a file for as long as another writer or a virus scanner has it open. It denies access both for that
// and for good, so that is waited out only briefly.
template <class Attempt>
bool with_patience(const Attempt& attempt) {
  const ULONGLONG start = GetTickCount64();
  while (!attempt()) {
    const DWORD code = GetLastError();
    const ULONGLONG milliseconds = code == ERROR_SHARING_VIOLATION ? 5000 : code == ERROR_ACCESS_DENIED ? 500 : 0;
    if (GetTickCount64() - start >= milliseconds) return false;
    Sleep(10);
  }
  return true;
}

// Files that are synchronised or deduplicated have reparse points too.
bool is_link(const Handle& file) {
  FILE_ATTRIBUTE_TAG_INFO status{};
  GetFileInformationByHandleEx(native(file), FileAttributeTagInfo, &status, sizeof status);
  return (status.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(status.ReparseTag) != 0;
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

// By its handle, so that no other writer can come between the writing and the renaming. Gives the error, or zero.
DWORD rename_to(const Handle& file, const std::wstring& path) {
  const std::size_t name_size = path.size() * sizeof(wchar_t);
  std::vector<std::byte> request(sizeof(FILE_RENAME_INFO) + name_size);
  FILE_RENAME_INFO head{};
  head.FileNameLength = static_cast<DWORD>(name_size);
  std::memcpy(request.data(), &head, sizeof head);
  std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], path.c_str(), name_size + sizeof(wchar_t));
  const auto rename = [&](int kind, std::uint8_t flags) {
    request[0] = std::byte{flags};
    return SetFileInformationByHandle(native(file), static_cast<FILE_INFO_BY_HANDLE_CLASS>(kind), request.data(),
                                      static_cast<DWORD>(request.size())) != 0;
  };

  // Only the newer way, which MinGW's headers and some file systems lack, replaces a file that is being read.
  constexpr int kFileRenameInfoEx = 22;
  constexpr std::uint8_t kReplace = 1;
  constexpr std::uint8_t kAsPosix = 2;
  const auto either_way = [&] {
    return rename(kFileRenameInfoEx, kReplace | kAsPosix) || rename(FileRenameInfo, kReplace);
  };
  return with_patience(either_way) ? ERROR_SUCCESS : GetLastError();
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
  if (is_link(*file)) return Error{ErrorCode::Io, unfinished + ": it is a link"};
  const DWORD code = write_and_flush(*file, bytes) ? rename_to(*file, target) : GetLastError();
  if (code == ERROR_SUCCESS) return FlushFileBuffers(native(*file)) != 0 ? Result<>() : system_error(path);
  FILE_DISPOSITION_INFO remove{TRUE};
  SetFileInformationByHandle(native(*file), FileDispositionInfo, &remove, sizeof remove);
  return system_error(path, code);
}

}  // namespace kiln::detail

#include "store/whole_file.hpp"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <random>

#include "base/descriptor.hpp"

namespace kiln::baker {
namespace {

// Between pieces, a call can be cancelled.
constexpr std::size_t kFilePiece = std::size_t{16} << 20;

bool is_cancelled(Cancellation cancel) {
  if (!cancel.requested()) return false;
  errno = ECANCELED;
  return true;
}

// In one call if it can, so that the kernel takes large pages for it.
bool write_exactly(int file, FileParts parts, Cancellation cancel) {
  const auto piece_of = [](std::span<const std::byte> bytes, std::size_t most) {
    return iovec{const_cast<std::byte*>(bytes.data()), std::min(bytes.size(), most)};
  };
  while (parts.size() != 0) {
    if (is_cancelled(cancel)) return false;
    const std::array pieces = {piece_of(parts.front, kFilePiece),
                               piece_of(parts.back, kFilePiece - std::min(kFilePiece, parts.front.size()))};
    const ssize_t count = ::writev(file, pieces.data(), pieces.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    const std::size_t of_front = std::min<std::size_t>(count, parts.front.size());
    parts = {parts.front.subspan(of_front), parts.back.subspan(count - of_front)};
  }
  return true;
}

// Process ids alone would repeat between containers that share a folder.
std::string unfinished_path(const std::string& folder) {
  static std::atomic<std::uint64_t> next = std::uint64_t{std::random_device()()} << 32;
  return folder + std::string(kUnfinishedPrefix) + std::to_string(::getpid()) + '-' + std::to_string(next++);
}

bool give_name(const Descriptor& file, const std::string& path) {
  const std::string link = "/proc/self/fd/" + std::to_string(file.get());
  return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool discard_unfinished(const std::string& path) {
  const int reason = errno;
  static_cast<void>(std::remove(path.c_str()));
  errno = reason;
  return false;
}

bool move_into_place(const std::string& unfinished, const std::string& path) {
  // Unlike a plain rename, this displaces a folder too, and does not make ext4 write the file out at once.
  if (::renameat2(AT_FDCWD, unfinished.c_str(), AT_FDCWD, path.c_str(), RENAME_EXCHANGE) == 0) {
    discard_unfinished(unfinished);
    return true;
  }
  const auto rename = [&] { return std::rename(unfinished.c_str(), path.c_str()) == 0; };
  return rename() || (errno == EISDIR && ::rmdir(path.c_str()) == 0 && rename()) || discard_unfinished(unfinished);
}

}  // namespace

bool read_exactly(int file, std::size_t offset, std::span<std::byte> bytes, Cancellation cancel) {
  while (!bytes.empty()) {
    if (is_cancelled(cancel)) return false;
    const ssize_t count = ::pread(file, bytes.data(), std::min(bytes.size(), kFilePiece), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
    offset += count;
  }
  return true;
}

bool publish_file(const std::string& path, FileParts parts, Cancellation cancel) {
  const std::string folder = path.substr(0, path.rfind('/') + 1);

  // A file without a name vanishes with its process. Not every file system has them.
  if (const Descriptor file{::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)}) {
    if (!write_exactly(file.get(), parts, cancel)) return false;
    if (give_name(file, path)) return true;
    const std::string unfinished = unfinished_path(folder);
    if (give_name(file, unfinished)) return move_into_place(unfinished, path);
  } else if (errno == ENOENT) {
    return false;
  }

  const std::string unfinished = unfinished_path(folder);
  Descriptor file(::open(unfinished.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  if (!file) return false;
  if (!write_exactly(file.get(), parts, cancel) || ::close(file.release()) != 0) return discard_unfinished(unfinished);
  return move_into_place(unfinished, path);
}

}  // namespace kiln::baker

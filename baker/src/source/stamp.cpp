#include "source/stamp.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <optional>
#include <thread>

#include "base/descriptor.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

using std::chrono::nanoseconds;

nanoseconds since_epoch(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

// The kernel dates files by the coarse clock.
nanoseconds time_by(clockid_t clock) {
  timespec now{};
  ::clock_gettime(clock, &now);
  return since_epoch(now);
}

// FAT has no time of change, tmpfs does not date writes through a mapping, and network and user-space file systems may
// answer from a cache of their own.
bool keeps_change_times(int folder, const char* path, dev_t device) {
  constexpr std::uint64_t kZfs = 0x2fc12fc1;
  constexpr std::uint64_t kBcachefs = 0xca451a4e;
  constexpr std::array<std::uint64_t, 7> kReliable = {
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, kZfs, kBcachefs};
  thread_local std::optional<dev_t> last_device;
  thread_local bool is_reliable = false;
  if (last_device == device) return is_reliable;
  const Descriptor file(::openat(folder, path, O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct statfs system {};
  if (!file || ::fstatfs(file.get(), &system) != 0) return false;
  last_device = device;
  is_reliable = std::ranges::count(kReliable, static_cast<std::uint32_t>(system.f_type)) != 0;
  return is_reliable;
}

}  // namespace

Stamp stamp_of(int folder, const char* path, nanoseconds settling) {
  const nanoseconds now = time_by(CLOCK_REALTIME_COARSE);
  struct stat status {};
  if (::fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0) return kNoStamp;
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return kNoStamp;
  if (status.st_ctim.tv_nsec == 0) settling += std::chrono::seconds(2);  // it may keep only whole seconds
  if (since_epoch(status.st_ctim) + settling >= now) return kNoStamp;
  if (!keeps_change_times(folder, path, status.st_dev)) return kNoStamp;
  const std::array<std::int64_t, 5> facts = {static_cast<std::int64_t>(status.st_dev),
                                             static_cast<std::int64_t>(status.st_ino), status.st_size,
                                             since_epoch(status.st_mtim).count(), since_epoch(status.st_ctim).count()};
  return checksum(std::as_bytes(std::span(facts)));
}

// Such a file refuses a lease. A writer that comes while we hold one signals us, by default fatally; SIGURG is ignored.
bool has_writer(int folder, const char* path) {
  const Descriptor file(::openat(folder, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file || ::fcntl(file.get(), F_SETSIG, SIGURG) != 0) return true;
  return ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
}

void wait_for_file_clock() {
  constexpr int kMostWaits = 50;  // the clock may be set back meanwhile
  const nanoseconds start = time_by(CLOCK_REALTIME);
  for (int wait = 0; wait < kMostWaits && time_by(CLOCK_REALTIME_COARSE) <= start; ++wait) {
    std::this_thread::sleep_for(std::chrono::microseconds(300));
  }
}

}  // namespace kiln::baker

#include "store/local_tier.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <system_error>

#include "base/descriptor.hpp"
#include "store/cache_folder.hpp"
#include "store/entry_buffer.hpp"
#include "store/whole_file.hpp"

namespace kiln::baker {
namespace {

// From this size, an entry is worth a system call or two before it is read or written.
constexpr std::size_t kLargeEntry = std::size_t{1} << 20;

// An entry's date says when it was last used. Setting it costs as much as reading a record.
constexpr std::time_t kSecondsBetweenTouches = 600;

// One bad subfolder should not end caching, but neither should every entry be compressed in vain.
constexpr int kMaxWriteFailures = 8;

// Backup tools skip a folder with this file: https://bford.info/cachedir/
constexpr std::string_view kCacheTag =
    "Signature: 8a477f597d28d172789f06886806bc55\n"
    "# This folder is a cache of Kiln's. It may be deleted at any time.\n";

}  // namespace

LocalTier::LocalTier(const std::filesystem::path& folder, std::uint64_t max_size, Cancellation cancel)
    : folder_(folder),
      entries_folder_(entries_folder_in(folder)),
      max_size_(max_size),
      cancel_(cancel),
      usage_(entries_folder_) {
  if (const Result<> plain = refuse_link(entries_folder_); !plain) {
    is_usable_ = can_write_ = false;
    warn(plain.error().message);
  }
}

LocalTier::~LocalTier() {
  log_usage();
}

// A link in a subfolder's place is removed, as is anything in an entry's.
std::string LocalTier::path_of(const EntryKey& key) const {
  if (!is_usable_) return {};
  std::string path = entries_folder_ + '/' + key.path();
  std::atomic<bool>& is_no_link = is_no_link_[key.name.high >> 56];
  if (is_no_link) return path;
  const std::string subfolder = path.substr(0, path.rfind('/'));
  std::error_code ignored;
  if (std::filesystem::is_symlink(subfolder, ignored) && ::unlink(subfolder.c_str()) != 0 &&
      std::filesystem::is_symlink(subfolder, ignored))
    return {};
  is_no_link = true;
  return path;
}

std::optional<Bytes> LocalTier::read_file(const std::string& path, const EntryKey& key) const {
  // A pipe in an entry's place would block an ordinary open().
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size >= kLargeEntry) {
    std::array<std::byte, kEntryHeaderSize> header{};
    const auto sizes = read_exactly(file.get(), 0, header) ? peek_entry(key, header) : std::nullopt;
    if (!sizes || size > sizes->max_entry) return std::nullopt;
  }
  EntryBuffer buffer(size);
  if (!buffer || !read_exactly(file.get(), 0, buffer.span(), cancel_)) return std::nullopt;
  if (std::abs(std::time(nullptr) - status.st_mtime) > kSecondsBetweenTouches) ::futimens(file.get(), nullptr);
  return std::move(buffer).take(size);
}

std::optional<Bytes> LocalTier::read_content(const EntryKey& key) {
  const std::string path = path_of(key);
  const auto entry = read_file(path, key);
  if (!entry) return std::nullopt;
  auto content = unpack_entry(key, *entry, cancel_);
  // It may have been written wrongly, with a checksum that read_entry() would believe.
  if (!content && !cancel_.requested()) ::unlink(path.c_str());
  return content;
}

std::optional<Bytes> LocalTier::read_entry(const EntryKey& key) {
  auto entry = read_file(path_of(key), key);
  return entry && entry_is_intact(key, entry->span()) ? entry : std::nullopt;
}

bool LocalTier::has_file(const EntryKey& key) const {
  return ::access(path_of(key).c_str(), F_OK) == 0;
}

bool LocalTier::write_entry(const EntryKey& key, FileParts entry) {
  const std::string path = path_of(key);
  if (path.empty()) return false;
  std::call_once(prepared_, [&] {
    struct statvfs disk {};
    if (!make_folder()) {
      fail_write(errno);
      can_write_ = false;
    } else if (!leaves_room(0)) {
      fail_write(ENOSPC);
    } else if (::statvfs(entries_folder_.c_str(), &disk) == 0) {
      block_size_ = std::clamp<std::uint64_t>(disk.f_frsize, 512, 64 << 10);
    }
  });
  if (can_write_ && entry.size() >= kLargeEntry && !leaves_room(entry.size())) fail_write(ENOSPC);
  if (!can_write_) return false;

  // Subfolders are made on demand, and a trim or a user may remove them at any moment.
  for (int attempt = 0; !publish_file(path, entry, cancel_); ++attempt) {
    const int reason = errno;
    if (reason == ECANCELED) return false;
    const bool made = reason == ENOENT && attempt < 8 &&
                      (::mkdir(path.substr(0, path.rfind('/')).c_str(), 0777) == 0 || errno == EEXIST ||
                       (errno == ENOENT && make_folder()));
    if (!made) {
      fail_write(errno);
      return false;
    }
  }
  failures_in_a_row_ = 0;
  has_written_ = true;

  // Logging as it goes bounds what a killed bake leaves uncounted.
  const std::uint64_t size = (entry.size() + block_size_ - 1) / block_size_ * block_size_;
  unlogged_ += size;
  if (unlogged_ >= std::min<std::uint64_t>(max_size_ / 64, 16 * kLargeEntry)) {
    log_usage();
    if (!leaves_room(0)) fail_write(ENOSPC);
  }
  return true;
}

bool LocalTier::make_folder() {
  std::error_code error;
  const bool is_new = std::filesystem::create_directories(entries_folder_, error);
  if (error) {
    errno = error.value();
    return false;
  }
  if (is_new && usage_.begin_survey()) usage_.end_survey(0);
  // Not in `folder_` itself, which may hold files of the user's that should be backed up.
  const std::string tag = entries_folder_ + "/CACHEDIR.TAG";
  if (::access(tag.c_str(), F_OK) != 0) publish_file(tag, {std::as_bytes(std::span(kCacheTag))});
  return true;
}

// The bake's output may be bound for the same disk, so the cache does not take the last of it.
bool LocalTier::leaves_room(std::uint64_t size) const {
  struct statvfs disk {};
  if (::statvfs(entries_folder_.c_str(), &disk) != 0 || disk.f_blocks == 0) return true;
  const std::uint64_t reserve = std::min<std::uint64_t>(disk.f_blocks * disk.f_frsize / 20, 512 * kLargeEntry);
  return disk.f_bavail * disk.f_frsize >= reserve + size;
}

void LocalTier::log_usage() {
  if (const std::uint64_t size = unlogged_.exchange(0); size > 0) usage_.add(size);
}

void LocalTier::warn(const std::string& problem) {
  const std::lock_guard lock(warning_mutex_);
  if (warning_.empty()) warning_ = problem;
}

void LocalTier::fail_write(int reason) {
  if (reason == ENOSPC || reason == EDQUOT || reason == EROFS || ++failures_in_a_row_ >= kMaxWriteFailures) {
    can_write_ = false;
  }
  warn(fmt::format("cannot write to the cache in {}: {}", folder_.string(),
                   reason == ENOSPC ? "the disk is full, or nearly" : std::generic_category().message(reason)));
}

std::string LocalTier::finish() {
  log_usage();
  const auto total = is_usable_ ? usage_.total() : std::nullopt;
  if (!cancel_.requested() && (total ? *total > max_size_ : has_written_.load())) {
    // Leaving some room spares the next bakes a survey.
    const auto trimmed = trim_entries(
        entries_folder_, {.over = max_size_ - max_size_ / 20, .down_to = max_size_ - max_size_ / 10}, cancel_);
    if (!trimmed && has_written_) warn("cannot trim the cache: " + trimmed.error().message);
  }
  const std::lock_guard lock(warning_mutex_);
  return warning_;
}

}  // namespace kiln::baker

#include "rebake/snapshot.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <optional>
#include <span>
#include <string_view>
#include <system_error>
#include <thread>

#include "kiln/hash.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

FileTime to_file_time(timespec time) {
  return std::chrono::seconds(time.tv_sec) + FileTime(time.tv_nsec);
}

FileTime read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return to_file_time(time);
}

std::optional<struct stat> status_of(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

template <class... Numbers>
std::uint64_t hash_of(Numbers... numbers) {
  const std::array words = {static_cast<std::uint64_t>(numbers)...};
  return checksum(std::as_bytes(std::span(words)));
}

std::uint64_t identity_of(const struct stat& status) {
  return hash_of(status.st_dev, status.st_ino, status.st_mode);
}

// No program can set the time of the last change back, as it can the time of the last write.
std::uint64_t version_of(const struct stat& status) {
  if (S_ISDIR(status.st_mode)) return identity_of(status);
  return hash_of(identity_of(status), status.st_size, to_file_time(status.st_mtim).count(),
                 to_file_time(status.st_ctim).count());
}

// One that a scene names is a dependency in its own right.
bool is_scratch(std::string_view name) {
  if (name.starts_with('.')) return name.starts_with(".#") || !name.ends_with(".json");
  constexpr std::array kEndings = {"~", "#", ".swp", ".tmp", ".bak", ".orig", ".log", ".blend", ".blend1", ".blend@"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

// A sum, since entries come in any order.
std::uint64_t listing_of(const ListedFolder& folder, const OwnFiles& own) {
  std::uint64_t sum = 0;
  std::error_code error;
  for (fs::directory_iterator at(folder.path, error), end; !error && at != end; at.increment(error)) {
    const std::string name = at->path().filename();
    std::error_code vanished;
    const bool is_folder = at->is_directory(vanished);
    if ((is_folder ? name.starts_with('.') : is_scratch(name)) || own.includes(folder.real / name)) continue;
    sum += hash_of(hash_name(name), is_folder, at->is_regular_file(vanished));
  }
  return sum;
}

}  // namespace

FileTime dividing_time() {
  const FileTime now = read_clock(CLOCK_REALTIME);
  // Bounded, in case the clock is set back meanwhile.
  for (int tries = 0; tries < 40 && read_clock(CLOCK_REALTIME_COARSE) <= now; ++tries) {
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return now;
}

Snapshot::Snapshot(const Dependencies& dependencies, const OwnFiles& own) {
  for (const fs::path& path : dependencies.files) {
    const auto status = status_of(path);
    marks_["f" + path.native()] =
        status ? Mark{version_of(*status), to_file_time(status->st_ctim)} : Mark{.contradicts_bake = true};
  }
  // A folder where a file was wanted counts as missing, and so does the reverse.
  for (const fs::path& path : dependencies.missing) {
    const auto status = status_of(path);
    marks_["m" + path.native()] =
        status ? Mark{identity_of(*status), to_file_time(status->st_ctim), !S_ISDIR(status->st_mode)} : Mark{};
  }
  for (const ListedFolder& folder : dependencies.listed) {
    Mark& mark = marks_["l" + folder.path.native()];
    const auto status = status_of(folder.path);
    if (!status) continue;
    mark.state = identity_of(*status) + listing_of(folder, own);
    if (!own.is_output_folder(folder.real)) mark.changed_at = to_file_time(status->st_ctim);
  }
  for (const fs::path& path : dependencies.landmarks) {
    const auto status = status_of(path);
    marks_["p" + path.native()].state = status ? identity_of(*status) : 0;
  }
}

bool Snapshot::looks_like(const Snapshot& other) const {
  return std::ranges::all_of(marks_, [&](const auto& entry) {
    const auto theirs = other.marks_.find(entry.first);
    return theirs != other.marks_.end() && theirs->second.state == entry.second.state;
  });
}

// A folder's date shows a file that was away only while the bake looked. Dates are held against the clock only for a
// new dependency, so a file server whose clock is ahead costs one more bake, and not a loop.
bool Snapshot::changed_during_bake(const Snapshot& before, FileTime start) const {
  return std::ranges::any_of(marks_, [&](const auto& entry) {
    const Mark& mark = entry.second;
    const auto former = before.marks_.find(entry.first);
    if (former == before.marks_.end()) return mark.contradicts_bake || mark.changed_at > start;
    return mark.state != former->second.state || mark.changed_at != former->second.changed_at;
  });
}

}  // namespace kiln::cli

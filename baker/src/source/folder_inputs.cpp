#include "source/folder_inputs.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <mutex>
#include <new>
#include <system_error>
#include <utility>

#include "base/blocks.hpp"
#include "base/bulk_memory.hpp"
#include "format/files.hpp"
#include "source/paths.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {
namespace {

namespace fs = std::filesystem;

Error system_error(int number) {
  const bool missing = number == ENOENT || number == ENOTDIR || number == ENAMETOOLONG;
  return {missing ? ErrorCode::NotFound : ErrorCode::Io, std::generic_category().message(number)};
}

bool is_normal(std::string_view path) {
  return path.find('\0') == std::string_view::npos && normalize_path("", path) == path;
}

// A copy, not a mapping: an editor may rewrite the file while it is being baked.
Result<Bytes> read_all(const Descriptor& file, std::size_t size) {
  constexpr std::size_t kBlockBytes = std::size_t{4} << 20;
  std::shared_ptr<std::byte> buffer;
  try {
    buffer = shared_bulk(size + SourceText::kPadding);
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::Limit, "the file does not fit in memory"};
  }
  std::mutex mutex;
  std::size_t filled = size;
  int failure = 0;
  for_each_block(size, kBlockBytes, [&](std::size_t at, std::size_t end) {
    while (at < end) {
      const ssize_t count = ::pread(file.get(), buffer.get() + at, end - at, static_cast<off_t>(at));
      const int reason = count < 0 ? errno : 0;
      if (count > 0) at += count;
      if (count > 0 || reason == EINTR) continue;
      const std::lock_guard lock(mutex);
      filled = std::min(filled, at);
      failure = std::max(failure, reason);
      return;
    }
  });
  if (failure != 0) return system_error(failure);
  std::fill_n(buffer.get() + filled, SourceText::kPadding, std::byte{0});
  return Bytes({buffer.get(), filled}, buffer);
}

}  // namespace

// A name in an open folder, and what it was when it was looked up.
struct FolderInputs::Place {
  Descriptor owned_folder;  // none for the root
  int folder = -1;
  std::string name = ".";
  mode_t mode = S_IFDIR;
  bool is_link() const { return S_ISLNK(mode); }
};

FolderInputs::FolderInputs(fs::path root) : root_(std::move(root)) {
  std::error_code error;
  root_ = fs::canonical(root_.empty() ? "." : root_, error);
  root_folder_ = Descriptor(::open(root_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
}

// Stops at the first link. Going from one open folder to the next leaves no moment at which one could be slipped in.
Result<FolderInputs::Place> FolderInputs::locate_without_links(std::string_view path) const {
  Place place{.folder = root_folder_.get()};
  for (const std::string_view name : split_path(path)) {
    if (place.name != ".") {
      Descriptor inner(::openat(place.folder, place.name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
      if (!inner) return system_error(errno);
      place.folder = inner.get();
      place.owned_folder = std::move(inner);
    }
    place.name = name;
    struct stat status {};
    if (::fstatat(place.folder, place.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return system_error(errno);
    place.mode = status.st_mode;
    if (place.is_link()) break;
  }
  return place;
}

Result<std::string> FolderInputs::resolve_links(std::string_view path) const {
  std::error_code error;
  const fs::path target = fs::canonical(root_ / path, error);
  if (error) return system_error(error.value());
  std::optional<std::string> inside = normalize_path("", target.lexically_relative(root_).native());
  if (!inside) return Error{ErrorCode::Io, "a symbolic link leads outside the project's folder"};
  return std::move(*inside);
}

Result<FolderInputs::Place> FolderInputs::locate(std::string_view path) const {
  if (!root_folder_ || !is_normal(path)) return system_error(ENOENT);
  Result<Place> place = locate_without_links(path);
  if (!place || !place->is_link()) return place;
  const Result<std::string> target = resolve_links(path);
  if (!target) return target.error();
  return locate_without_links(*target);
}

Result<Bytes> FolderInputs::read(std::string_view path) {
  const Error irregular{ErrorCode::Io, "it is not a regular file"};
  const Result<Place> place = locate(path);
  if (!place) return place.error();
  if (S_ISDIR(place->mode)) return system_error(EISDIR);
  if (!S_ISREG(place->mode)) return irregular;

  const Descriptor file(::openat(place->folder, place->name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) return system_error(errno);
  if (!S_ISREG(status.st_mode)) return irregular;
  return read_all(file, static_cast<std::size_t>(status.st_size));
}

bool FolderInputs::exists(std::string_view path) {
  // Most paths have no link in them, and need not be walked folder by folder.
  if (struct stat status{};
      root_folder_ && is_normal(path) && is_plain_folder(folder_of(path)) &&
      ::fstatat(root_folder_.get(), std::string(path).c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
    if (!S_ISLNK(status.st_mode)) return !S_ISDIR(status.st_mode);
  }
  const Result<Place> place = locate(path);
  return place ? !S_ISDIR(place->mode) : place.error().code != ErrorCode::NotFound;
}

bool FolderInputs::is_folder(std::string_view path) {
  const Result<Place> place = locate(path);
  return place && S_ISDIR(place->mode);
}

// Whether `target` is, or holds, one of the real folders that the path `folder` passes through.
bool FolderInputs::leads_back(std::string_view folder, const std::string& target) const {
  for (; !folder.empty(); folder = folder_of(folder)) {
    const Result<std::string> passed = resolve_links(folder);
    if (!passed || (*passed + "/").starts_with(target + "/")) return true;
  }
  return target.empty();
}

std::optional<FolderEntry> FolderInputs::describe_link(std::string_view folder, std::string name) const {
  const Result<std::string> target = resolve_links(join_path(folder, name));
  if (!target && target.error().code == ErrorCode::NotFound) return std::nullopt;
  std::error_code error;
  const bool to_folder = target && fs::is_directory(root_ / *target, error);
  if (to_folder && leads_back(folder, *target)) return std::nullopt;
  return FolderEntry{std::move(name), to_folder};
}

// A few folders that each have two links to the next make more paths than could ever be listed.
Result<> FolderInputs::count_way_to(std::string_view folder) {
  constexpr std::size_t kMostWays = 256;
  if (is_plain_folder(folder)) return {};
  std::size_t links = 0;
  std::error_code ignored;
  for (std::string_view part = folder; !part.empty() && links < 2; part = folder_of(part))
    links += fs::is_symlink(root_ / part, ignored) ? 1 : 0;
  const Result<std::string> target = resolve_links(folder);
  if (links < 2 || !target) return {};
  const std::lock_guard lock(mutex_);
  auto& ways = ways_through_links_[*target];
  if (!has_too_many_ways_) ways.emplace(folder);
  has_too_many_ways_ |= ways.size() > kMostWays;
  if (!has_too_many_ways_) return {};
  return Error{ErrorCode::Limit,
               fmt::format("chains of symbolic links lead to one folder in more than the limit of {} ways", kMostWays)};
}

std::vector<FolderEntry> FolderInputs::list(std::string_view folder) {
  Result<std::vector<FolderEntry>> entries = try_to_list(folder);
  return entries ? *std::move(entries) : std::vector<FolderEntry>();
}

Result<std::vector<FolderEntry>> FolderInputs::try_to_list(std::string_view folder) {
  std::vector<FolderEntry> entries;
  const Result<Place> place = locate(folder);
  if (!place && place.error().code != ErrorCode::NotFound) return place.error();
  if (!place || !S_ISDIR(place->mode)) return entries;
  if (const Result<> counted = count_way_to(folder); !counted) return counted.error();
  std::error_code error;
  for (fs::directory_iterator at(root_ / folder, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    std::string name = at->path().filename().native();
    if (name.ends_with(format::kSectionFiles.suffix) || name.ends_with(format::kBlobFiles.suffix)) continue;
    std::error_code vanished;
    if (!at->is_symlink(vanished)) {
      entries.push_back({std::move(name), at->is_directory(vanished)});
      continue;
    }
    if (std::optional<FolderEntry> entry = describe_link(folder, std::move(name))) entries.push_back(std::move(*entry));
    const std::lock_guard lock(mutex_);
    folders_with_links_.emplace(folder);
  }
  if (error && system_error(error.value()).code != ErrorCode::NotFound) return system_error(error.value());
  std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
  return entries;
}

bool FolderInputs::is_plain_folder(std::string_view folder) {
  {
    const std::shared_lock lock(mutex_);
    if (const auto known = plain_folders_.find(folder); known != plain_folders_.end()) return known->second;
  }
  const Result<Place> place = locate_without_links(folder);
  const std::lock_guard lock(mutex_);
  return plain_folders_.emplace(folder, place && S_ISDIR(place->mode)).first->second;
}

// Where a link leads can change without a trace in any stamp on the way.
Stamp FolderInputs::stamp(std::string_view path) {
  // A write is dated when it starts, so one that is still under way must not pass for finished.
  constexpr std::chrono::seconds kSettling(1);
  if (!root_folder_ || !is_normal(path) || !is_plain_folder(folder_of(path))) return kNoStamp;
  {
    const std::shared_lock lock(mutex_);
    if (folders_with_links_.contains(path)) return kNoStamp;
  }
  return stamp_of(root_folder_.get(), path.empty() ? "." : std::string(path).c_str(), kSettling);
}

bool FolderInputs::is_open_for_writing(std::string_view path) {
  return !is_normal(path) || !is_plain_folder(folder_of(path)) ||
         has_writer(root_folder_.get(), std::string(path).c_str());
}

}  // namespace kiln::baker

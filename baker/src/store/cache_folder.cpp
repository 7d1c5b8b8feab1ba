#include "store/cache_folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <memory>
#include <string_view>
#include <system_error>
#include <tuple>
#include <vector>

#include "base/descriptor.hpp"
#include "store/entry.hpp"
#include "store/usage_log.hpp"
#include "store/whole_file.hpp"

namespace kiln::baker {
namespace {

// No running bake takes this long over one file.
constexpr std::time_t kLitterSeconds = 600;

struct SurveyedEntry {
  EntryKey key;
  std::uint64_t size = 0;
  std::timespec used{};
};

struct FolderSurvey {
  std::vector<SurveyedEntry> entries;
  std::vector<std::string> litter;
  std::uint64_t size = 0;
};

Error cache_folder_error(std::string_view action, const std::string& path) {
  return {ErrorCode::Io, fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(errno))};
}

// `prefix` is that of the entries that belong in it, such as "3f/".
Result<> survey_subfolder(const std::string& entries_folder, const std::string& prefix, FolderSurvey& survey) {
  const std::string path = prefix.empty() ? entries_folder + "/." : entries_folder + '/' + prefix.substr(0, 2);
  Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!folder && (errno == ENOENT || errno == ENOTDIR || errno == ELOOP)) return {};
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> listing(folder ? ::fdopendir(folder.get()) : nullptr);
  if (!listing) return cache_folder_error("read", path);
  const int number = folder.release();

  const std::time_t now = std::time(nullptr);
  while (const dirent* item = ::readdir(listing.get())) {
    const std::string_view name = item->d_name;
    const auto key = EntryKey::from_file_name(name);
    const bool is_entry = key && key->path().starts_with(prefix) && !prefix.empty();
    if (!is_entry && !name.starts_with(kUnfinishedPrefix)) continue;
    struct stat status {};
    if (::fstatat(number, item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode)) continue;
    if (is_entry) {
      // Some file systems count a file's blocks only once they have written them.
      const auto size = static_cast<std::uint64_t>(std::max<off_t>(status.st_blocks * 512, status.st_size));
      survey.entries.push_back({*key, size, status.st_mtim});
      survey.size += size;
    } else if (now - status.st_mtime > kLitterSeconds) {
      survey.litter.push_back(path + '/' + item->d_name);
    }
  }
  return {};
}

Result<FolderSurvey> survey_folder(const std::string& entries_folder, Cancellation cancel) {
  FolderSurvey survey;
  for (int index = -1; index < 256 && !cancel.requested(); ++index) {
    const auto done = survey_subfolder(entries_folder, index < 0 ? "" : fmt::format("{:02x}/", index), survey);
    if (!done) return done.error();
  }
  return survey;
}

std::uint64_t content_size_of(const std::string& path, const EntryKey& key) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  std::array<std::byte, kEntryHeaderSize> header{};
  if (!file || !read_exactly(file.get(), 0, header)) return 0;
  return peek_entry(key, header).value_or(EntrySizes()).content;
}

// A cache that does not exist is empty, but one that is out of reach is an error.
Result<bool> has_entries_folder(const std::string& entries_folder) {
  if (const Result<> plain = refuse_link(entries_folder); !plain) return plain.error();
  if (::access((entries_folder + "/.").c_str(), F_OK) == 0) return true;
  if (errno == ENOENT) return false;
  return cache_folder_error("read", entries_folder);
}

}  // namespace

std::string entries_folder_in(const std::filesystem::path& folder) {
  return folder / kEntriesFolder;
}

Result<> refuse_link(const std::string& entries_folder) {
  std::error_code ignored;
  if (!std::filesystem::is_symlink(entries_folder, ignored)) return {};
  return Error{ErrorCode::Io, fmt::format("cannot use the cache: {} is a symbolic link", entries_folder)};
}

Result<CacheStats> count_entries(const std::string& entries_folder) {
  if (const auto exists = has_entries_folder(entries_folder); !exists) return exists.error();
  const auto survey = survey_folder(entries_folder, {});
  if (!survey) return survey.error();
  CacheStats stats{.entries = survey->entries.size(), .size = survey->size};
  for (const SurveyedEntry& entry : survey->entries) {
    stats.unpacked_size += content_size_of(entries_folder + '/' + entry.key.path(), entry.key);
  }
  return stats;
}

Result<CacheStats> trim_entries(const std::string& entries_folder, TrimGoal goal, Cancellation cancel) {
  const auto exists = has_entries_folder(entries_folder);
  if (!exists) return exists.error();
  if (!*exists) return CacheStats();
  const UsageLog usage(entries_folder);
  if (!usage.begin_survey()) return cache_folder_error("write to", entries_folder);
  auto survey = survey_folder(entries_folder, cancel);
  if (!survey) return survey.error();
  for (const std::string& path : survey->litter) ::unlink(path.c_str());

  CacheStats removed;
  Error failure;
  std::uint64_t left = survey->size;
  const std::uint64_t allowed = left > goal.over ? goal.down_to : left;
  std::ranges::sort(survey->entries, {},
                    [](const SurveyedEntry& entry) { return std::tie(entry.used.tv_sec, entry.used.tv_nsec); });
  for (const SurveyedEntry& entry : survey->entries) {
    if (left <= allowed || cancel.requested()) break;
    const std::string path = entries_folder + '/' + entry.key.path();
    const std::uint64_t content_size = goal.count_unpacked ? content_size_of(path, entry.key) : 0;
    if (::unlink(path.c_str()) == 0) {
      removed = {removed.entries + 1, removed.size + entry.size, removed.unpacked_size + content_size};
    } else if (errno != ENOENT) {
      failure = cache_folder_error("remove", path);
      continue;
    }
    left -= entry.size;
  }
  if (cancel.requested()) return removed;

  // Only empty ones go.
  for (int index = 0; index < 256 && removed.entries > 0; ++index) {
    ::rmdir(fmt::format("{}/{:02x}", entries_folder, index).c_str());
  }
  usage.end_survey(left);
  if (left > allowed) return failure;
  return removed;
}

}  // namespace kiln::baker

#include "kiln/baker/cache.hpp"

#include <cstdlib>

#include "store/cache_folder.hpp"

namespace kiln::baker {

std::filesystem::path default_cache_folder() {
  // A relative one would move with the working folder, so the XDG specification says to ignore it.
  const auto absolute_variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr && *value == '/' ? value : "");
  };
  if (const auto caches = absolute_variable("XDG_CACHE_HOME"); !caches.empty()) return caches / "kiln";
  if (const auto home = absolute_variable("HOME"); !home.empty()) return home / ".cache/kiln";
  return {};
}

Result<CacheStats> cache_stats(const std::filesystem::path& folder) {
  if (folder.empty()) return CacheStats();
  return count_entries(entries_folder_in(folder));
}

Result<CacheStats> trim_cache(const std::filesystem::path& folder, std::uint64_t max_size) {
  if (folder.empty()) return CacheStats();
  return trim_entries(entries_folder_in(folder), {.over = max_size, .down_to = max_size, .count_unpacked = true}, {});
}

}  // namespace kiln::baker

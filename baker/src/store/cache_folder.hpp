// Looks at every entry of a local cache, to count or trim them. Only regular files with the names that Kiln gives are
// seen, and no link is followed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "kiln/baker/cache.hpp"
#include "kiln/result.hpp"
#include "store/cancellation.hpp"

namespace kiln::baker {

// Where the entries of the cache in `folder` are.
std::string entries_folder_in(const std::filesystem::path& folder);

// A link there could lead anywhere, so such a cache is not used.
Result<> refuse_link(const std::string& entries_folder);

Result<CacheStats> count_entries(const std::string& entries_folder);

struct TrimGoal {
  std::uint64_t over = 0;     // nothing goes unless there is more than this
  std::uint64_t down_to = 0;  // what may then be left
  bool count_unpacked = false;
};

// Also removes what killed bakes left, and resets the usage log. Returns the entries that it removed.
Result<CacheStats> trim_entries(const std::string& entries_folder, TrimGoal goal, Cancellation cancel);

}  // namespace kiln::baker

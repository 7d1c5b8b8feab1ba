// What a command did to a folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace kiln::bench {

// When each file below a folder was last written, by relative path.
using WriteTimes = std::map<std::string, std::filesystem::file_time_type>;

WriteTimes write_times(const std::filesystem::path& folder);

// Sorted. New files are among them.
std::vector<std::string> written_since(const WriteTimes& before, const std::filesystem::path& folder);

// Of the names and bytes of all files below it. A double holds it exactly.
double digest_folder(const std::filesystem::path& folder);

// Puts all pending writes of its file system on the disk, so that a timed command's flushes do not pay for them.
void settle(const std::filesystem::path& folder);

}  // namespace kiln::bench

#include "folder_state.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>
#include <sstream>

namespace kiln::bench {

WriteTimes write_times(const std::filesystem::path& folder) {
  WriteTimes times;
  for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) times[entry.path().lexically_relative(folder)] = entry.last_write_time();
  }
  return times;
}

std::vector<std::string> written_since(const WriteTimes& before, const std::filesystem::path& folder) {
  std::vector<std::string> written;
  for (const auto& [path, time] : write_times(folder)) {
    const auto earlier = before.find(path);
    if (earlier == before.end() || earlier->second != time) written.push_back(path);
  }
  return written;
}

double digest_folder(const std::filesystem::path& folder) {
  std::uint64_t sum = 0;
  for (const auto& [path, time] : write_times(folder)) {
    std::ostringstream content;
    content << path << '\n' << std::ifstream(folder / path, std::ios::binary).rdbuf();
    sum += std::hash<std::string_view>()(content.view());
  }
  return static_cast<double>(sum >> 11);
}

void settle(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  syncfs(descriptor);
  close(descriptor);
}

}  // namespace kiln::bench

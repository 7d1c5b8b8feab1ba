// About how large the local cache is, so that a bake need not look at every entry. It is a file that bakes append to
// without a lock: a line "=N" for what a survey of the folder found, and "+N" for what has been written since.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace kiln::baker {

class UsageLog {
 public:
  explicit UsageLog(const std::string& entries_folder) : path_(entries_folder + "/usage") {}

  // Nothing if it is time for a survey: the log is missing, damaged or long.
  std::optional<std::uint64_t> total() const;

  void add(std::uint64_t size) const;

  // What others write during a survey may be counted twice, which only brings the next one forward. One that is killed
  // leaves no total. False if the log cannot be written.
  bool begin_survey() const;
  void end_survey(std::uint64_t size) const;

 private:
  void append(char sign, std::uint64_t size) const;

  std::string path_;
};

}  // namespace kiln::baker

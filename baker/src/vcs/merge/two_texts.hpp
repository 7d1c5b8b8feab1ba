// The two results of a merge as text, written in step, and put out as one file.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/baker/merge.hpp"

namespace kiln::baker::vcs {

class TwoTexts {
 public:
  explicit TwoTexts(std::size_t expected_size) { shared_.reserve(expected_size); }

  void add(std::string_view ours, std::string_view theirs);

  // Explains the next difference. A sentence counts only once.
  void explain(std::string sentence);

  // With markers around each run of lines that differ, or as one side's text. Differences that share a line share
  // their markers, so if the text is valid for each choice of differences, it is for each choice of marked sides.
  void finish(const MergeOptions& options, MergeReport& report) &&;

 private:
  struct Difference {
    std::size_t offset = 0;  // in the shared text
    std::array<std::string, 2> texts;
    std::vector<std::string> sentences;
  };

  std::string shared_;
  std::vector<Difference> differences_;
  std::vector<std::string> waiting_;
};

}  // namespace kiln::baker::vcs

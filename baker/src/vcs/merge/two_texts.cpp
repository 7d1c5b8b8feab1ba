#include "vcs/merge/two_texts.hpp"

#include <algorithm>
#include <unordered_set>

namespace kiln::baker::vcs {
namespace {

// The sizes of the whole lines with which two texts both begin, and both end.
std::pair<std::size_t, std::size_t> shared_lines(std::string_view a, std::string_view b) {
  const auto equal_start = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const std::size_t start = a.substr(0, equal_start).rfind('\n') + 1;
  a.remove_prefix(start);
  b.remove_prefix(start);
  auto end = static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  const auto starts_line = [&](std::string_view text) {
    return end == text.size() || text[text.size() - end - 1] == '\n';
  };
  while (end != 0 && !(starts_line(a) && starts_line(b))) --end;
  return {start, end};
}

}  // namespace

void TwoTexts::add(std::string_view ours, std::string_view theirs) {
  if ((ours.data() == theirs.data() && ours.size() == theirs.size()) || ours == theirs) {
    shared_ += ours;
    return;
  }
  if (differences_.empty() || differences_.back().offset != shared_.size()) differences_.push_back({shared_.size()});
  Difference& difference = differences_.back();
  difference.texts[0] += ours;
  difference.texts[1] += theirs;
  std::ranges::move(waiting_, std::back_inserter(difference.sentences));
  waiting_.clear();
}

void TwoTexts::explain(std::string sentence) {
  waiting_.push_back(std::move(sentence));
}

void TwoTexts::finish(const MergeOptions& options, MergeReport& report) && {
  std::string& text = report.bytes;
  if (differences_.empty()) {
    text = std::move(shared_);
    return;
  }
  std::uint32_t line = 1;
  const auto write = [&](std::string_view piece) {
    line += static_cast<std::uint32_t>(std::ranges::count(piece, '\n'));
    text += piece;
  };
  const auto write_marker = [&](char sign, std::string_view label) {
    if (!text.empty() && text.back() != '\n') write("\n");
    write(std::string(std::max(options.marker_size, 1U), sign).append(label) + '\n');
  };

  const std::string_view shared = shared_;
  std::unordered_set<std::string_view> told;
  std::size_t done = 0;
  for (auto next = differences_.begin(); next != differences_.end();) {
    std::array<std::string, 2> sides;
    const auto first = next;
    const std::size_t line_start = done + shared.substr(done, next->offset - done).rfind('\n') + 1;
    write(shared.substr(done, line_start - done));
    done = line_start;
    const std::size_t line_end = std::min(shared.find('\n', next->offset), shared.size());
    for (; next != differences_.end() && next->offset <= line_end; done = next++->offset) {
      for (const std::size_t side : {0, 1})
        sides[side].append(shared.substr(done, next->offset - done)) += next->texts[side];
    }
    for (std::string& side : sides) side += shared.substr(done, line_end + 1 - done);
    done = std::min(line_end + 1, shared.size());
    if (sides[0] == sides[1]) {
      write(sides[0]);
      continue;
    }

    const auto [start, end] = shared_lines(sides[0], sides[1]);
    const auto middle = [&, start = start, end = end](std::string_view side) {
      return side.substr(start, side.size() - start - end);
    };
    write(std::string_view(sides[0]).substr(0, start));
    for (auto difference = first; difference != next; ++difference) {
      for (const std::string& sentence : difference->sentences) {
        if (told.insert(sentence).second) report.conflicts.push_back({line, sentence});
      }
    }
    if (options.conflicts == MergeOptions::Conflicts::Mark) {
      write_marker('<', " ours");
      write(middle(sides[0]));
      write_marker('=', "");
      write(middle(sides[1]));
      write_marker('>', " theirs");
    } else {
      write(middle(sides[options.conflicts == MergeOptions::Conflicts::KeepOurs ? 0 : 1]));
    }
    write(std::string_view(sides[0]).substr(sides[0].size() - end));
    if (report.conflicts.empty()) report.conflicts.push_back({line, "both sides change these lines"});
  }
  text += shared.substr(done);
}

}  // namespace kiln::baker::vcs

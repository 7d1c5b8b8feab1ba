#include <fmt/core.h>

#include <algorithm>

#include "console/wording.hpp"
#include "diff/change_groups.hpp"
#include "diff/change_words.hpp"
#include "diff/differences.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kMostBullets = 40;
constexpr std::size_t kMostFaults = 5;
constexpr std::size_t kFewestBulletsOfFile = 5;
constexpr std::size_t kLongestCodeSpan = 80;

// Nothing in a code span is markup, HTML or a mention. A table would still split it at "|", so there is none.
std::string code_span(std::string_view text) {
  const std::string shown = text.empty() ? "\"\"" : abridged(text, kLongestCodeSpan);
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

std::string values_markdown(const Change& change) {
  if (change.kind == Change::Kind::Renamed) return " from " + code_span(change.before);
  if (change.before.empty() && change.after.empty()) return {};
  if (change.kind == Change::Kind::Added && change.before.empty()) return ": " + code_span(change.after);
  if (change.kind == Change::Kind::Removed && change.after.empty()) return ": " + code_span(change.before);
  const auto shown = [](const std::string& value) { return value.empty() ? "none" : code_span(value); };
  return fmt::format(": {} → {}", shown(change.before), shown(change.after));
}

std::string bullet_of(const ChangeGroup& group) {
  const Change& first = group.first();
  const bool is_alone = group.members.size() == 1;
  std::string who = is_alone ? std::string(word_for(first.subject))
                             : fmt::format("**{}**", count_of_subjects(group.members.size(), first.subject));
  if (is_alone && first.subject != Change::Subject::File) who += " " + code_span(first.id);
  return fmt::format("- {}{} {}{}{}\n", is_whole(first) ? "" : code_span(place_of(first)) + " of ", who,
                     word_for(first.kind), group.same_values ? values_markdown(first) : "",
                     is_alone ? "" : fmt::format(" ({})", some_ids_of(group, code_span)));
}

std::vector<ChangeGroup> each_alone(std::span<const Change> changes) {
  std::vector<ChangeGroup> groups;
  for (const Change& change : changes) groups.push_back({.members = {&change}});
  return groups;
}

// A pull request shows no standard error.
std::string faults_markdown(std::span<const baker::Diagnostic> diagnostics) {
  std::string text;
  for (const baker::Diagnostic& fault : diagnostics.first(std::min(diagnostics.size(), kMostFaults))) {
    const baker::Location& at = fault.location;
    const std::string line = at.line != 0 ? fmt::format(", line {}", at.line) : "";
    text +=
        fmt::format("> - {}{}\n", at.file.empty() ? "" : code_span(at.file) + line + ": ", code_span(fault.message));
  }
  if (diagnostics.size() > kMostFaults) text += fmt::format("> - and {} more\n", diagnostics.size() - kMostFaults);
  return text.empty() ? text : "\n" + text;
}

}  // namespace

std::string diff_markdown(const Differences& differences, DiffStyle style) {
  std::string text = fmt::format("**{}**\n{}", summary_of(differences), faults_markdown(differences.diagnostics));
  std::size_t total = 0;
  for (const FileChanges& file : differences.files) total += file.changes.size();
  const bool is_grouped = style.grouped || total > kMostBullets;
  const std::size_t share =
      is_grouped ? std::max(kFewestBulletsOfFile, kMostBullets / std::max<std::size_t>(differences.files.size(), 1))
                 : total;

  std::size_t bullets = 0;
  std::size_t shown = 0;
  for (const FileChanges& file : differences.files) {
    if (bullets >= kMostBullets) break;
    text += file.path.empty() ? "\n" : fmt::format("\n#### {}\n\n", code_span(file.path));
    std::vector<ChangeGroup> groups = is_grouped ? group_changes(file.changes) : each_alone(file.changes);
    if (groups.size() > share) {
      std::ranges::stable_sort(groups, std::greater(), [](const ChangeGroup& group) { return group.members.size(); });
      groups.resize(share);
    }
    for (const ChangeGroup& group : groups) {
      text += bullet_of(group);
      shown += group.members.size();
    }
    bullets += groups.size();
  }
  return shown == total ? text : fmt::format("{}\nNot shown: {}.\n", text, count_of(total - shown, "more change"));
}

}  // namespace kiln::cli

#include <fmt/core.h>

#include "console/wording.hpp"
#include "diff/change_groups.hpp"
#include "diff/change_words.hpp"
#include "diff/differences.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kLongestTextValue = 400;

// "30 -> 50", or the one value that there is.
std::string values_text(const Change& change) {
  const bool has_both = !change.before.empty() && !change.after.empty();
  if (change.kind == Change::Kind::Renamed) return "renamed from " + without_controls(change.before);
  if (!has_both && (change.kind == Change::Kind::Added) == change.before.empty() &&
      change.kind <= Change::Kind::Removed)
    return abridged(change.before + change.after, kLongestTextValue);
  if (change.before.empty() && change.after.empty()) return {};
  if (change.before == change.after) return "other content of the same size";  // of baked files
  // They are shown whole, since they may differ only near their ends.
  const auto shown = [](const std::string& value) { return value.empty() ? "(none)" : without_controls(value); };
  const bool has_verb = change.kind == Change::Kind::Moved || change.kind == Change::Kind::Reparented;
  return fmt::format("{} -> {}{}", shown(change.before), shown(change.after),
                     has_verb ? fmt::format(" ({})", word_for(change.kind)) : "");
}

std::string subject_text(const Change& change) {
  if (change.subject == Change::Subject::File) return "file";
  return fmt::format("{} {}", word_for(change.subject), printable(change.id));
}

class DiffTextWriter {
 public:
  explicit DiffTextWriter(DiffStyle style) : style_(style) {}

  void write(const FileChanges& file) {
    if (!file.path.empty()) write_painted("1", printable(file.path));
    indent_ = file.path.empty() ? 0 : 2;
    if (style_.grouped) {
      for (const ChangeGroup& group : group_changes(file.changes)) write_group(group);
      return;
    }
    const Change* previous = nullptr;
    for (const Change& change : file.changes) {
      write_change(change, previous == nullptr || !same_subject(*previous, change));
      previous = &change;
    }
  }

  std::string text() && { return std::move(text_); }

 private:
  void write_change(const Change& change, bool is_first_of_subject) {
    if (is_whole(change)) return write_line(change.kind, 0, subject_text(change), values_text(change));
    if (is_first_of_subject) write_line(Change::Kind::Changed, 0, subject_text(change), "");
    write_line(change.kind, 4, without_controls(place_of(change)), values_text(change));
  }

  void write_group(const ChangeGroup& group) {
    const Change& first = group.first();
    const bool is_alone = group.members.size() == 1;
    const std::string who = is_alone ? subject_text(first) : count_of_subjects(group.members.size(), first.subject);
    const std::string what = is_whole(first) ? who : without_controls(place_of(first)) + " of " + who;
    write_line(first.kind, 0, what,
               group.same_values ? values_text(first) : fmt::format("{}, with various values", word_for(first.kind)));
    if (!is_alone) text_.append(indent_ + 4, ' ').append(some_ids_of(group, printable)) += '\n';
  }

  void write_line(Change::Kind kind, std::size_t depth, std::string_view what, std::string_view values) {
    const auto [sign, colour] = kind == Change::Kind::Added     ? std::pair('+', "32")
                                : kind == Change::Kind::Removed ? std::pair('-', "31")
                                                                : std::pair('~', "33");
    text_.append(indent_ + depth, ' ');
    write_painted(colour, fmt::format("{} {}{}{}", sign, what, values.empty() ? "" : ": ", values));
  }

  void write_painted(std::string_view colour, const std::string& line) {
    text_ += style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, line) : line;
    text_ += '\n';
  }

  DiffStyle style_;
  std::size_t indent_ = 0;
  std::string text_;
};

}  // namespace

std::string diff_text(const Differences& differences, DiffStyle style) {
  DiffTextWriter writer(style);
  for (const FileChanges& file : differences.files) writer.write(file);
  return std::move(writer).text();
}

}  // namespace kiln::cli

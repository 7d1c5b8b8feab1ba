#include "diff/change_words.hpp"

#include <fmt/core.h>

#include <map>

#include "console/wording.hpp"

namespace kiln::cli {
namespace {

// Each subject counts once: as its first change if that is of the whole, or else as changed.
std::map<Change::Subject, std::map<Change::Kind, std::uint64_t>> tally_subjects(const Differences& differences) {
  std::map<Change::Subject, std::map<Change::Kind, std::uint64_t>> counts;
  for (const FileChanges& file : differences.files) {
    const Change* previous = nullptr;
    for (const Change& change : file.changes) {
      if (previous == nullptr || !same_subject(*previous, change))
        ++counts[change.subject][is_whole(change) ? change.kind : Change::Kind::Changed];
      previous = &change;
    }
  }
  return counts;
}

}  // namespace

std::string_view word_for(Change::Kind kind) {
  constexpr std::string_view kWords[] = {"added", "removed", "changed", "moved", "reparented", "renamed"};
  return kWords[static_cast<std::size_t>(kind)];
}

std::string_view word_for(Change::Subject subject) {
  constexpr std::string_view kWords[] = {"file", "entity", "node",  "mesh",  "material", "image", "clip",
                                         "skin", "camera", "light", "scene", "section",  "blob"};
  return kWords[static_cast<std::size_t>(subject)];
}

std::string count_of_subjects(std::uint64_t count, Change::Subject subject) {
  return subject == Change::Subject::Mesh && count != 1 ? with_commas(count) + " meshes"
                                                        : count_of(count, word_for(subject));
}

Change renaming(Change::Subject subject, std::string_view before, std::string_view after) {
  return {.kind = Change::Kind::Renamed,
          .subject = subject,
          .id = std::string(subject == Change::Subject::File ? "" : after),
          .before = as_json_string(before),
          .after = as_json_string(after)};
}

std::string place_of(const Change& change) {
  const bool needs_dot = !change.component.empty() && !change.field.empty() && !change.field.starts_with('[');
  return change.component + (needs_dot ? "." : "") + change.field;
}

std::string abridged(std::string_view text, std::size_t length) {
  if (text.size() <= length) return without_controls(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80) --length;  // inside a character
  return without_controls(text.substr(0, length)) + "...";
}

std::string summary_of(const Differences& differences) {
  if (differences.files.empty() && !differences.ok) return "Not everything could be read";
  if (differences.files.empty())
    return differences.complete ? "No differences" : "Not everything could be compared; the rest is the same";
  std::string text;
  for (const auto& [subject, kinds] : tally_subjects(differences)) {
    for (const auto& [kind, count] : kinds) {
      const bool is_first = kind == kinds.begin()->first;
      if (!text.empty()) text += is_first ? "; " : ", ";
      text += fmt::format("{} {}", is_first ? count_of_subjects(count, subject) : with_commas(count), word_for(kind));
    }
  }
  if (const auto& download = differences.download)
    text += fmt::format("; {} to download, in {}", size_text(download->bytes), count_of(download->files, "file"));
  return differences.complete ? text : text + "; not everything could be compared";
}

}  // namespace kiln::cli

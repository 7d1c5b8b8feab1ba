#include <algorithm>

#include "base/text.hpp"
#include "kiln/worksheet.hpp"
#include "worksheet/advice.hpp"
#include "worksheet/figures.hpp"

namespace kiln {
namespace detail {
namespace {

using TextRow = std::vector<std::string>;

std::size_t code_points(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// The first row is the heading. `alignments` has an 'l' or an 'r' for each column.
std::string markdown_table(std::vector<TextRow> rows, std::string_view alignments) {
  std::vector<std::size_t> widths(alignments.size(), 3);
  for (TextRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = as_markdown(row[column]);
      widths[column] = std::max(widths[column], code_points(row[column]));
    }
  }
  TextRow& rule = *rows.emplace(rows.begin() + 1);
  for (std::size_t column = 0; column < widths.size(); ++column)
    rule.push_back(std::string(widths[column] - 1, '-') + (alignments[column] == 'r' ? ':' : '-'));

  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - code_points(row[column]), ' ');
      text += alignments[column] == 'r' ? concat({"| ", gap, row[column], " "}) : concat({"| ", row[column], gap, " "});
    }
    text += "|\n";
  }
  return text;
}

void add_to_list(std::string& list, std::string_view item) {
  list += concat({list.empty() ? "" : ", ", item});
}

std::string kind_text(const Worksheet::Component& component) {
  std::string kind = component.size == 0 ? "tag" : "";
  if (component.storage != Storage::PerEntity) kind = component.storage == Storage::Shared ? "shared" : "buffer";
  if (component.soa) kind = "soa";
  if (component.enableable) add_to_list(kind, "enableable");
  return kind;
}

std::string actor_text(const Worksheet::Use& use) {
  if (use.actor == Worksheet::Actor::Outside) return "(between frames)";
  return legible(use.system) + (use.actor == Worksheet::Actor::Commands ? " (commands)" : "");
}

bool is_writer(const Worksheet::Use& use) {
  return use.writes || use.changed + use.added + use.removed != 0;
}

std::string component_table(const Worksheet& sheet) {
  std::vector<TextRow> rows = {{"Component", "Kind", "Size", "Entities", "Bytes", "Accesses", "Readers", "Writers"}};
  for (const Worksheet::Component& component : sheet.components) {
    std::string readers;
    std::string writers;
    for (const Worksheet::Use& use : component.uses) add_to_list(is_writer(use) ? writers : readers, actor_text(use));
    rows.push_back({legible(component.name), kind_text(component), grouped_digits(component.size),
                    grouped_digits(component.entities), grouped_digits(component.bytes),
                    per_frame(component.accesses(), sheet.frames), readers, writers});
  }
  return markdown_table(std::move(rows), "llrrrrll");
}

std::string use_table(const Worksheet& sheet) {
  std::vector<TextRow> rows = {{"Component", "System", "Access", "Rows", "Lookups", "Changed", "Added", "Removed"}};
  for (const Worksheet::Component& component : sheet.components) {
    for (const Worksheet::Use& use : component.uses) {
      const bool reads = use.reads || use.lookups != 0;
      TextRow row = {legible(component.name), actor_text(use), is_writer(use) ? "write" : reads ? "read" : "select"};
      for (const std::uint64_t total : {use.rows, use.lookups, use.changed, use.added, use.removed})
        row.push_back(total != 0 ? per_frame(total, sheet.frames) : "");
      rows.push_back(std::move(row));
    }
  }
  return rows.size() > 1 ? "\n## Uses\n\n" + markdown_table(std::move(rows), "lllrrrrr") : "";
}

// Of the components in which any field changed.
std::string field_table(const Worksheet& sheet) {
  std::vector<TextRow> rows = {{"Component", "Fields that changed", "Fields that did not"}};
  for (const Worksheet::Component& component : sheet.components) {
    std::string changed;
    std::string unchanged;
    for (const Worksheet::Field& field : component.fields) {
      if (field.changed == 0) {
        add_to_list(unchanged, legible(field.name));
      } else {
        add_to_list(changed, concat({legible(field.name), " ", per_frame(field.changed, sheet.frames)}));
      }
    }
    if (!changed.empty()) rows.push_back({legible(component.name), changed, unchanged});
  }
  return rows.size() > 1 ? "\n## Fields\n\n" + markdown_table(std::move(rows), "lll") : "";
}

std::string advice_list(const Worksheet& sheet) {
  constexpr std::string_view kTitles[] = {"could be a blob", "mixes hot and cold fields", "splits chunks",
                                          "has a writer that never writes"};
  std::string text;
  for (const Worksheet::Advice& advice : sheet.advice) {
    text += concat({"- **", as_markdown(legible(advice.component)), " ", kTitles[static_cast<int>(advice.kind)],
                    ".**\n  ", as_markdown(advice.evidence), "\n  ", advice.remedy, "\n"});
  }
  if (text.empty()) text = "None.\n";
  if (sheet.frames < kLeastFramesForAdvice)
    text +=
        concat({"\nAdvice on what is written takes at least ", grouped_digits(kLeastFramesForAdvice), " frames.\n"});
  return "\n## Advice\n\n" + text;
}

}  // namespace
}  // namespace detail

std::string Worksheet::to_text() const {
  using namespace detail;
  return concat({"# Worksheet\n\n", counted(entities, "entity", "entities"), " in ", counted(chunks, "chunk", "chunks"),
                 ". Accesses and changes are for one frame, as the mean of ", grouped_digits(frames), ".\n",
                 saw_game_systems ? "" : "No system of the game ran, so none is among the readers and writers.\n", "\n",
                 component_table(*this), use_table(*this), field_table(*this), advice_list(*this)});
}

}  // namespace kiln

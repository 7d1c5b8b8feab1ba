#include "vcs/rewrite/container_edits.hpp"

#include <algorithm>

#include "vcs/syntax.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

Container cut_container(JsonValue root, JsonValue wanted) {
  Item item = root_item(root);
  while (item.value.offset() != wanted.offset()) {
    const std::vector<Item> inner = items_of(item).items;
    item = *std::prev(
        std::ranges::upper_bound(inner, wanted.offset(), {}, [](const Item& other) { return other.value.offset(); }));
  }
  return items_of(item);
}

std::size_t offset_after(std::string_view piece, JsonValue root) {
  return static_cast<std::size_t>(piece.data() - root.source().text().data()) + piece.size();
}

// The line end and the indent before an item. Empty if it shares a line with what comes before it.
std::string_view line_start_in(std::string_view lead) {
  std::size_t start = lead.find_last_of("\r\n");
  if (start == std::string_view::npos) return {};
  const std::size_t end = lead.find_first_not_of(" \t", start + 1);
  if (start != 0 && lead.substr(start - 1, 2) == "\r\n") --start;
  return lead.substr(start, end - start);
}

}  // namespace

void append_items(JsonValue root, JsonValue container, std::span<const std::string> items,
                  std::vector<TextEdit>& edits) {
  if (items.empty()) return;
  const Container cut = cut_container(root, container);
  const std::string_view line_start = cut.items.empty() ? "" : line_start_in(cut.items.back().lead);
  std::string text;
  for (const std::string& item : items)
    text.append(text.empty() ? "" : ",").append(line_start.empty() ? " " : line_start).append(item);
  if (cut.items.empty()) return edits.push_back({container.offset() + 1, 0, text.substr(1)});

  const Item& last = cut.items.back();
  if (line_start.empty()) return edits.push_back({offset_after(last.value_text, root), 0, "," + text});
  if (!cut.has_trailing_comma) edits.push_back({offset_after(last.value_text, root), 0, ","});
  edits.push_back({offset_after(last.trail, root), 0, cut.has_trailing_comma ? text + "," : text});
}

void append_strings(JsonValue root, JsonValue list, std::span<const std::string> strings,
                    std::vector<TextEdit>& edits) {
  std::vector<std::string> items;
  for (const std::string& string : strings) items.push_back(json_string(string));
  if (list.kind() == JsonKind::Array || items.empty()) return append_items(root, list, items, edits);
  std::string rest;
  for (const std::string& item : items) rest.append(", ").append(item);
  // Ahead of any edit that replaces the string itself.
  edits.insert(edits.begin(), {list.offset(), 0, "["});
  edits.push_back({offset_after(token_of(list), root), 0, rest + "]"});
}

void remove_items(JsonValue root, JsonValue container, FunctionRef<bool(JsonValue)> is_unwanted,
                  std::vector<TextEdit>& edits) {
  const Container cut = cut_container(root, container);
  bool ends_container = !cut.has_trailing_comma;
  for (auto item = cut.items.rbegin(); item != cut.items.rend(); ++item) {
    const bool goes = is_unwanted(item->key);
    const bool has_comma = item != cut.items.rbegin() || cut.has_trailing_comma;
    if (has_comma && (goes || ends_container)) edits.push_back({offset_after(item->before_comma, root), 1, ""});
    ends_container &= goes;
    if (!goes) continue;
    const bool has_comments = !comments_in(item->lead).empty() || !item->trail.empty() || !item->before_comma.empty();
    const std::size_t start = item->key.offset() - (has_comments ? 0 : item->lead.size());
    edits.push_back({start, offset_after(item->value_text, root) - start, ""});
  }
}

}  // namespace kiln::baker::vcs::rewrite

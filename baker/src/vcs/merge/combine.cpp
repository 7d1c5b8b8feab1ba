// Limits::json_nesting bounds the recursion.
#include "vcs/merge/combine.hpp"

#include <algorithm>
#include <map>

#include "vcs/meaning.hpp"
#include "vcs/merge/list_rows.hpp"
#include "vcs/merge/member_rows.hpp"

namespace kiln::baker::vcs {
namespace {

bool same_text(const Item* a, const Item* b) {
  return a == b || (a != nullptr && b != nullptr && a->value_text == b->value_text && a->key_text == b->key_text);
}

bool are_all(const Row& row, JsonKind kind) {
  return std::ranges::all_of(row, [kind](const Item* item) { return item == nullptr || item->value.kind() == kind; });
}

// Those around it count only where it is kept or dropped as a whole.
std::vector<std::string_view> comments_of(const Item* item, bool with_surroundings) {
  if (item == nullptr) return {};
  std::vector<std::string_view> comments = comments_in(item->value_text);
  for (const std::string_view gap : {item->lead, item->middle, item->before_comma, item->trail}) {
    if (with_surroundings) std::ranges::copy(comments_in(gap), std::back_inserter(comments));
  }
  std::ranges::sort(comments);
  return comments;
}

// Whether taking the other side's version would lose nothing of this one's.
bool can_yield(const Slot& slot, Side side) {
  const Item* own = slot.row[side];
  const Item* rival = slot.row[other(side)];
  if (!same_meaning(own, slot.row[kBase], slot.role) && !same_meaning(own, rival, slot.role)) return false;
  const auto old = comments_of(slot.row[kBase], rival == nullptr);
  const auto kept = comments_of(rival, rival == nullptr);
  return std::ranges::all_of(comments_of(own, rival == nullptr), [&](std::string_view comment) {
    return std::ranges::binary_search(old, comment) || std::ranges::binary_search(kept, comment);
  });
}

void choose_whole(Slot& slot) {
  const auto [ours, theirs, base] = slot.row;
  const bool ours_yields = can_yield(slot, kOurs);
  const bool theirs_yields = can_yield(slot, kTheirs);
  if (ours_yields && theirs_yields) {
    const auto spelling = [](const Item* item) {
      return item != nullptr ? std::pair(item->key_text, item->value_text)
                             : std::pair<std::string_view, std::string_view>();
    };
    slot.takes.fill(spelling(ours) <= spelling(theirs) ? kOurs : kTheirs);
  } else if (ours_yields || theirs_yields) {
    slot.takes.fill(ours_yields ? kTheirs : kOurs);
  } else if (ours == nullptr || theirs == nullptr) {
    slot.split(Clash::DeletedAndEdited);
  } else {
    slot.split(Clash::TwoValues);
  }
}

std::unique_ptr<Combined> cut_versions(const Row& row) {
  auto combined = std::make_unique<Combined>();
  for (const Side side : {kOurs, kTheirs, kBase}) {
    if (row[side] != nullptr) combined->versions[side] = items_of(*row[side]);
  }
  return combined;
}

// Where both sides add a first item below a heading, each has the heading.
void drop_repeated_headings(std::array<Container, 3>& versions, const std::vector<Row>& rows) {
  const auto is_heading = [](std::string_view lead) { return lead.find('/') != std::string_view::npos; };
  std::map<std::string_view, int> added_by;  // a bit for each side
  for (const Item& item : versions[kBase].items) {
    if (is_heading(item.lead)) added_by[item.lead] = 0;
  }
  for (const Row& row : rows) {
    if (row[kBase] != nullptr || (row[kOurs] != nullptr && row[kTheirs] != nullptr)) continue;
    const Side side = row[kOurs] != nullptr ? kOurs : kTheirs;
    std::string_view& lead = versions[side].items[row[side] - versions[side].items.data()].lead;
    const auto heading = added_by.find(lead);
    const std::size_t last_line = lead.rfind('\n');
    if (heading == added_by.end() || last_line == std::string_view::npos || is_heading(lead.substr(last_line)))
      continue;
    if (std::exchange(heading->second, 1 << side) == 1 << other(side)) lead.remove_prefix(last_line);
  }
}

void combine_members(Slot& slot) {
  slot.combined = cut_versions(slot.row);
  const std::vector<Row> rows = rows_of_members(slot.combined->versions, slot.role);
  drop_repeated_headings(slot.combined->versions, rows);
  slot.combined->slots.reserve(rows.size());
  for (const Row& row : rows)
    slot.combined->slots.push_back(combine(row, role_inside(slot.role, Slot{row}.item().key.text())));
}

bool combine_elements(Slot& slot) {
  const auto is_whole = [&](const Item* list) { return list != nullptr && is_single_value(list->value, slot.role); };
  if (std::ranges::any_of(slot.row, is_whole)) return false;
  std::unique_ptr<Combined> combined = cut_versions(slot.row);
  const std::optional<std::vector<ListRow>> rows = rows_of_list(combined->versions, slot.role);
  if (!rows) return false;
  for (const auto& [row, is_contested] : *rows) {
    Slot& element = combined->slots.emplace_back(combine(row, role_inside(slot.role, "")));
    if (is_contested && !same_meaning(row[kOurs], row[kTheirs], element.role)) element.split(Clash::SameStretch);
  }
  slot.combined = std::move(combined);
  return true;
}

// Two entities that only share an id are not blended.
void split_each_difference(Slot& slot) {
  const auto [ours, theirs, base] = slot.row;
  if (same_meaning(ours, theirs, slot.role)) return;
  if (slot.combined == nullptr || slot.item().value.kind() != JsonKind::Object) return slot.split(Clash::AddedTwice);
  for (Slot& member : slot.combined->slots) split_each_difference(member);
}

// Those that belong to the container itself, and not to one of its items.
bool has_new_comments(const Item& container, const Item& base) {
  const auto own_comments = [](const Item& item) {
    const Container inside = items_of(item);
    std::vector<std::string_view> comments;
    for (const std::string_view gap : {item.lead, item.middle, inside.head, inside.tail, item.before_comma, item.trail})
      std::ranges::copy(comments_in(gap), std::back_inserter(comments));
    std::ranges::sort(comments);
    return comments;
  };
  return !std::ranges::includes(own_comments(base), own_comments(container));
}

// A buffer that is left out keeps what `from` brought, and so is not an empty one.
bool combine_parts(Slot& slot) {
  const auto [ours, theirs, base] = slot.row;
  const bool is_in_both = ours != nullptr && theirs != nullptr;
  if (are_all(slot.row, JsonKind::Object)) {
    if (!is_in_both && (!is_optional(slot.role) || has_new_comments(slot.item(), *base))) return false;
    combine_members(slot);
    slot.combined->is_left_out_if_empty = !is_in_both;
    if (base == nullptr && slot.role == Role::Entity) split_each_difference(slot);
    return true;
  }
  if (!is_in_both || expects_object(slot.role) || !are_all(slot.row, JsonKind::Array)) return false;
  if (slot.role != Role::Set) return base != nullptr && combine_elements(slot);
  combine_members(slot);
  return true;
}

}  // namespace

Slot combine(const Row& row, Role role) {
  Slot slot{row, role};
  const auto [ours, theirs, base] = row;
  const bool is_deleted_by_one = base != nullptr && (ours == nullptr) != (theirs == nullptr);
  if (is_deleted_by_one && can_yield(slot, ours != nullptr ? kOurs : kTheirs)) {
    slot.takes.fill(ours != nullptr ? kTheirs : kOurs);
  } else if (!is_deleted_by_one && (same_text(theirs, base) || same_text(ours, theirs))) {
    slot.takes.fill(kOurs);
  } else if (!is_deleted_by_one && same_text(ours, base)) {
    slot.takes.fill(kTheirs);
  } else if (!combine_parts(slot)) {
    choose_whole(slot);
  }
  return slot;
}

bool open_up(Slot& slot) {
  if (slot.combined != nullptr) return true;
  const bool is_deleted = !slot.is_in_result(kOurs);
  if (slot.is_split() || (is_deleted && !is_optional(slot.role))) return false;
  if (!are_all(slot.row, JsonKind::Object))
    return !expects_object(slot.role) && are_all(slot.row, JsonKind::Array) && combine_elements(slot);
  combine_members(slot);
  slot.combined->is_left_out_if_empty = is_deleted;
  return true;
}

std::optional<std::string_view> combine_layout(std::string_view ours, std::string_view theirs, std::string_view base) {
  if (theirs == base || ours == theirs) return ours;
  if (ours == base) return theirs;
  const std::vector<std::string_view> ours_says = comments_in(ours);
  const std::vector<std::string_view> theirs_says = comments_in(theirs);
  if (ours_says == theirs_says) return std::pair(ours.size(), ours) > std::pair(theirs.size(), theirs) ? ours : theirs;
  if (theirs_says == comments_in(base)) return ours;
  return ours_says == comments_in(base) ? std::optional(theirs) : std::nullopt;
}

}  // namespace kiln::baker::vcs

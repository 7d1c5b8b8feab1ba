#include "vcs/merge/clash_sentence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/baker/spelling.hpp"
#include "source/unicode.hpp"
#include "vcs/meaning.hpp"
#include "vcs/renames.hpp"

namespace kiln::baker::vcs {
namespace {

// Short, and safe to print.
std::string shown(const Item& item) {
  constexpr std::size_t kLongest = 60;
  const std::string whole = one_line(item.value);
  std::string text;
  for (std::string_view rest = whole; !rest.empty();) {
    if (text.size() >= kLongest) return text + "...";
    const Character character = first_character(rest);
    append_character(text, is_control(character.code) ? kReplacementCharacter : character.code);
    rest.remove_prefix(character.size);
  }
  return text;
}

}  // namespace

std::string sentence_for(const Slot& slot, const Spot& spot, const Spot& container) {
  const auto [ours, theirs, base] = slot.row;
  const std::string name = spot.describe();
  if (slot.clash == Clash::SameStretch) return "both sides change the same part of " + container.describe();
  if (slot.clash == Clash::AddedTwice)
    return fmt::format("both sides add the entity {}, and differently", in_quotes(outermost_id(spot.entity)));
  if (slot.clash == Clash::DeletedAndEdited) {
    const Side editor = ours != nullptr ? kOurs : kTheirs;
    const std::vector<std::string_view> known = former_ids_of(base->value);
    for (const std::string_view id : former_ids_of(slot.row[editor]->value)) {
      if (slot.role != Role::Entity || std::ranges::find(known, id) != known.end()) continue;
      return fmt::format("{} deletes the entity {}, but {} renames it to {}", name_of(other(editor)), in_quotes(id),
                         name_of(editor), in_quotes(spot.entity));
    }
    return fmt::format("{} deletes {}, but {} {} it", name_of(other(editor)), name, name_of(editor),
                       same_meaning(slot.row[editor], base, slot.role) ? "comments on" : "edits");
  }
  for (const Side side : kSides) {
    if (slot.role == Role::Override && slot.row[side]->value.kind() == JsonKind::Null)
      return fmt::format("{} removes {}, but {} overrides it", name_of(side), in_quotes(spot.entity),
                         name_of(other(side)));
    if (same_meaning(slot.row[side], base, slot.role))
      return fmt::format("{} changes {}, but {} comments on it", name_of(other(side)), name, name_of(side));
  }
  if (same_meaning(ours, theirs, slot.role)) return "both sides change the comments in " + name;
  const std::string key = theirs->key_text != ours->key_text ? shown({.value = theirs->key}) + ": " : "";
  return fmt::format("ours sets {} to {}, but theirs to {}{}{}", name, shown(*ours), key, shown(*theirs),
                     base != nullptr ? "; it was " + shown(*base) : "");
}

}  // namespace kiln::baker::vcs

#include "vcs/diff/authored_diff.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "source/unicode.hpp"
#include "vcs/list_edits.hpp"
#include "vcs/meaning.hpp"
#include "vcs/renames.hpp"
#include "vcs/spot.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs {
namespace {

// Null where it is absent.
struct Versions {
  const Item* before;
  const Item* after;

  const Item& latest() const { return after != nullptr ? *after : *before; }
};

bool is_a(const Item* item, JsonKind kind) {
  return item != nullptr && item->value.kind() == kind;
}

// A set means the same however often it repeats a string.
Container distinct_members(const Item* whole, Role role) {
  Container container = whole != nullptr ? items_of(*whole) : Container();
  if (role != Role::Set) return container;
  std::set<std::string> seen;
  std::erase_if(container.items, [&](const Item& item) { return !seen.insert(to_compact_json(item.value)).second; });
  return container;
}

// Of two strings, or two lists of strings.
bool differs_by_renames(JsonValue before, JsonValue after, const Renames& renames) {
  const auto follows = [&](JsonValue old, JsonValue now) {
    return old.kind() == JsonKind::String && now.kind() == JsonKind::String &&
           (old.text() == now.text() || after_renames(old.text(), renames) == now.text());
  };
  if (before.kind() != JsonKind::Array || after.kind() != JsonKind::Array) return follows(before, after);
  const auto old = before.elements();
  const auto now = after.elements();
  return std::equal(old.begin(), old.end(), now.begin(), now.end(), follows);
}

// Limits::json_nesting bounds the recursion.
class AuthoredDiff {
 public:
  AuthoredDiff(JsonValue before, JsonValue after)
      : before_(root_item(before)),
        after_(root_item(after)),
        recorded_(recorded_renames(before, after)),
        renames_(recorded_) {}

  std::vector<Change> run() && {
    compare({&before_, &after_}, Spot::of_file({before_.value, after_.value}));
    std::ranges::stable_partition(changes_, [](const Change& change) { return change.id.empty(); });
    return std::move(changes_);
  }

 private:
  void compare(Versions item, const Spot& spot) {
    const auto both_are = [&](JsonKind kind, bool may_be_absent) {
      return (is_a(item.before, kind) || (may_be_absent && item.before == nullptr)) &&
             (is_a(item.after, kind) || (may_be_absent && item.after == nullptr));
    };
    if (both_are(JsonKind::Object, is_optional(spot.role))) return compare_members(item, spot);
    if (both_are(JsonKind::Array, false) && !is_single_value(item.before->value, spot.role) &&
        !is_single_value(item.after->value, spot.role))
      return spot.role == Role::Set ? compare_members(item, spot) : compare_elements(item, spot);
    if (!same_meaning(item.before, item.after, spot.role) && !follows_rename(item, spot)) add(item, spot);
  }

  void compare_members(Versions whole, const Spot& spot) {
    const Container before = distinct_members(whole.before, spot.role);
    const Container after = distinct_members(whole.after, spot.role);
    std::vector<Versions> members = differing_members(before, after, spot.role);
    if (spot.role == Role::Entities) join_renamed(members);
    std::ranges::stable_sort(members, [&](const Versions& a, const Versions& b) {
      return key_comes_before(spot.role, a.latest().key.text(), b.latest().key.text());
    });

    for (const Versions& member : members) {
      const std::string_view key = member.latest().key.text();
      const Spot inner = spot.role == Role::Set ? spot : spot.member(key);
      const bool has_new_key = member.before != nullptr && member.before->key.text() != key;
      if (has_new_key && spot.role == Role::Entities) {
        changes_.push_back({Change::Kind::Renamed, Change::Subject::Entity, inner.entity, "", "",
                            json_string(member.before->key.text()), json_string(key)});
        renamed_entity_ = inner.entity;
      }
      if (has_new_key && spot.role == Role::Transform && fold(member.before->key.text()) != fold(key)) {
        add({member.before, nullptr}, spot.member(member.before->key.text()));
        add({nullptr, member.after}, inner);
      } else if (spot.role != Role::Entity || key != "renamed_from" || spot.entity != renamed_entity_) {
        compare(member, inner);
      }
    }
  }

  static std::vector<Versions> differing_members(const Container& before, const Container& after, Role role) {
    const Matches matches = match_keys(keys_of(before.items), keys_of(after.items), role);
    std::vector<Versions> members;
    std::vector<bool> is_kept(before.items.size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
      const Item* old = matches[index] != kUnmatched ? &before.items[matches[index]] : nullptr;
      if (old != nullptr) is_kept[matches[index]] = true;
      if (old == nullptr || old->value_text != after.items[index].value_text)
        members.push_back({old, &after.items[index]});
    }
    for (std::size_t index = 0; index < is_kept.size(); ++index) {
      if (!is_kept[index]) members.push_back({&before.items[index], nullptr});
    }
    return members;
  }

  // Without a record, it is a rename where just one removed and one added entity say the same.
  void guess_renames(const std::vector<Versions>& entities) {
    std::map<std::uint64_t, std::array<std::vector<const Item*>, 2>> alike;
    for (const Versions& entity : entities) {
      const Item& only = entity.latest();
      if ((entity.before != nullptr && entity.after != nullptr) || only.value.members().empty()) continue;
      alike[hashes_of({&only, 1}).front()][entity.before != nullptr ? 0 : 1].push_back(&only);
    }
    for (const auto& [hash, items] : alike) {
      if (items[0].size() == 1 && items[1].size() == 1 && same_meaning(items[0][0], items[1][0], Role::Entity))
        renames_.emplace(items[0][0]->key.text(), items[1][0]->key.text());
    }
  }

  void join_renamed(std::vector<Versions>& entities) {
    guess_renames(entities);
    std::map<std::string_view, Versions*> added;
    for (Versions& entity : entities) {
      if (entity.before == nullptr) added[entity.after->key.text()] = &entity;
    }
    for (Versions& entity : entities) {
      if (entity.after != nullptr) continue;
      const std::string_view id = entity.before->key.text();
      const auto rename = renames_.find(id);
      const auto heir = added.find(rename != renames_.end() ? std::string(rename->second)
                                                            : after_renames(id, renames_).value_or(std::string(id)));
      if (heir != added.end() && heir->second->before == nullptr) std::swap(heir->second->before, entity.before);
    }
    std::erase_if(entities, [](const Versions& entity) { return entity.before == entity.after; });
  }

  void compare_elements(Versions whole, const Spot& spot) {
    const std::vector<Item> before = items_of(*whole.before).items;
    const std::vector<Item> after = items_of(*whole.after).items;
    std::uint32_t old = 0;
    std::uint32_t now = 0;
    const auto compare_pairs_up_to = [&](std::size_t end) {
      for (; old < end; ++old, ++now) {
        if (before[old].value_text != after[now].value_text) compare({&before[old], &after[now]}, spot.element(now));
      }
    };
    const bool is_fixed = spot.role == Role::Field && before.size() == after.size();
    for (const Splice& splice : is_fixed ? std::vector<ListEdit>() : find_list_edits(before, after).edits) {
      compare_pairs_up_to(splice.size() == splice.new_size() ? splice.end : splice.begin);
      for (; old < splice.end; ++old) add({&before[old], nullptr}, spot.element(old));
      for (; now < splice.new_end; ++now) add({nullptr, &after[now]}, spot.element(now));
    }
    compare_pairs_up_to(before.size());
  }

  // It still refers to the same entities. A field may hold mere text, so a guess is not enough to hide its change.
  bool follows_rename(Versions item, const Spot& spot) const {
    if (item.before == nullptr || item.after == nullptr) return false;
    if (spot.role == Role::Field) return differs_by_renames(item.before->value, item.after->value, recorded_);
    return spot.field == "parent" && differs_by_renames(item.before->value, item.after->value, renames_);
  }

  void add(Versions item, const Spot& spot) {
    const auto text = [](const Item* version) { return version != nullptr ? one_line(version->value) : ""; };
    changes_.push_back({kind_of(item, spot), spot.entity.empty() ? Change::Subject::File : Change::Subject::Entity,
                        spot.entity, spot.component, spot.role == Role::Entities ? "entities" : spot.field,
                        text(item.before), text(item.after)});
  }

  static Change::Kind kind_of(Versions item, const Spot& spot) {
    if (!spot.entity.empty() && spot.component.empty() && spot.field == "parent") return Change::Kind::Reparented;
    if (spot.role == Role::Field && role_inside(Role::Components, spot.component) == Role::Transform &&
        fold(spot.field) == "position")
      return Change::Kind::Moved;
    const bool null_removes = is_component(spot.role) || spot.role == Role::Override;
    if (null_removes && is_a(item.before, JsonKind::Null)) return Change::Kind::Added;
    // What is no longer overridden is what the prefab says.
    if (spot.is_override && item.after == nullptr) return Change::Kind::Changed;
    if (item.after == nullptr || (null_removes && is_a(item.after, JsonKind::Null))) return Change::Kind::Removed;
    return item.before == nullptr ? Change::Kind::Added : Change::Kind::Changed;
  }

  Item before_;
  Item after_;
  Renames recorded_;
  Renames renames_;             // the guessed ones too
  std::string renamed_entity_;  // the latest one
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> diff_authored(JsonValue before, JsonValue after) {
  return AuthoredDiff(before, after).run();
}

}  // namespace kiln::baker::vcs

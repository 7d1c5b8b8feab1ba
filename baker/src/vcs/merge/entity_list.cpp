#include "vcs/merge/entity_list.hpp"

#include <algorithm>

#include "kiln/baker/spelling.hpp"
#include "vcs/merge/combine.hpp"
#include "vcs/renames.hpp"

namespace kiln::baker::vcs {

EntityList::EntityList(Slot& file) : file_(file), differing_{&file} {
  for (Slot& member : file.combined->slots) {
    if (member.role == Role::Entities && open_up(member)) all_ = member.combined->slots;
  }
  for (Slot& entity : all_) {
    const auto [ours, theirs, base] = entity.row;
    if (ours == nullptr || theirs == nullptr || ours->value_text != theirs->value_text) differing_.push_back(&entity);
  }
  sorted_ = {all_.begin(), std::ranges::is_sorted_until(all_, {}, [&](const Slot& entity) { return id_of(entity); })};
  others_.reserve(all_.size() - sorted_.size());
  for (Slot& entity : all_.subspan(sorted_.size())) others_.emplace(id_of(entity), &entity);
}

Slot* EntityList::find(std::string_view id) const {
  const auto sorted = std::ranges::lower_bound(sorted_, id, {}, [&](const Slot& entity) { return id_of(entity); });
  if (sorted != sorted_.end() && id_of(*sorted) == id) return &*sorted;
  const auto found = others_.find(id);
  return found != others_.end() ? found->second : nullptr;
}

std::string EntityList::title_of(const Slot& entity) const {
  return &entity == &file_ ? "the prefab's root" : in_quotes(id_of(entity));
}

Slot* EntityList::parent_of(const Slot& entity, Version version) const {
  const View parent = View(entity, version)["parent"];
  return parent.is(JsonKind::String) ? find(outermost_id(parent.text())) : nullptr;
}

}  // namespace kiln::baker::vcs

// What a change makes of a component's value, in a layout that may not be the one that it was written in.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ecs/archetype.hpp"
#include "journal/difference.hpp"
#include "kiln/detail/unaligned.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::detail {

// Adds those that it sets, but in (lazy) fields.
void list_assets(const Difference& difference, std::vector<std::uint64_t>& ids);

// By field name. Calls `lose` for each field that has no place. False if a buffer became a value, or the reverse.
bool convert(Change& change, const std::shared_ptr<const KnownLayout>& to, FunctionRef<void(const Leaf&)> lose);

// The position of the component that a change is about, under any of its names; or kNoComponent.
std::size_t find_changed(const Archetype& archetype, const ComponentLayout& layout);

// Makes the change's values fit the running world: its places are taken to `space`, and its references become handles.
// False, with the change left as it was, if `resolve` gives nothing for one.
bool localize(Change& change, const Difference& difference, const Space& space,
              FunctionRef<std::optional<Entity>(const Reference&)> resolve);

// `value` with the fields that a localized change sets.
std::vector<std::byte> changed_value(const Change& change, std::span<const std::byte> value);

}  // namespace kiln::detail

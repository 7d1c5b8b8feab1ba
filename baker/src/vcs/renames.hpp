// Entities that have changed their ids between two versions of a file.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/json.hpp"

namespace kiln::baker::vcs {

// The new id, by the old one.
using Renames = std::map<std::string_view, std::string_view, std::less<>>;

// The strings of its "renamed_from".
std::vector<std::string_view> former_ids_of(JsonValue entity);

// Those that a new entity's "renamed_from" records. These are the files' roots.
Renames recorded_renames(JsonValue before, JsonValue after);

// "gate" of "gate/Door".
inline std::string_view outermost_id(std::string_view id) {
  return id.substr(0, id.find('/'));
}

// What a reference has become, if it is to a renamed entity or into one.
std::optional<std::string> after_renames(std::string_view reference, const Renames& renames);

}  // namespace kiln::baker::vcs

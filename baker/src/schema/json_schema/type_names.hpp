// The names under which JSON may give a component or a blob's type.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "schema/name_index.hpp"

namespace kiln::baker {

struct TypeNames {
  std::uint32_t position = 0;         // in NameIndex::compounds()
  std::vector<std::string_view> all;  // the short name first, unless it is shared; then the full one; then former ones
  std::size_t present_count = 0;

  std::string_view usual() const { return all.front(); }
  std::span<const std::string_view> former() const { return std::span(all).subspan(present_count); }
};

// One for each type, sorted by its usual name.
std::vector<TypeNames> names_of_types(const NameIndex& index);

}  // namespace kiln::baker

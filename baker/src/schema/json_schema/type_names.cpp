#include "schema/json_schema/type_names.hpp"

#include <algorithm>

namespace kiln::baker {

std::vector<TypeNames> names_of_types(const NameIndex& index) {
  std::vector<TypeNames> types;
  for (std::uint32_t position = 0; position < index.compounds().size(); ++position) {
    const Compound& compound = *index.compounds()[position];
    TypeNames& names = types.emplace_back(TypeNames{.position = position});
    const auto claim = [&](std::string_view full_name) {
      for (const std::string_view name : {short_name(full_name), full_name}) {
        if (index.find(name) == position && std::ranges::count(names.all, name) == 0) names.all.push_back(name);
      }
    };
    claim(compound.full_name);
    names.present_count = names.all.size();
    for (const std::string_view former : split_names(compound.renamed_from)) claim(former);
  }
  std::ranges::sort(types, {}, &TypeNames::usual);
  return types;
}

}  // namespace kiln::baker

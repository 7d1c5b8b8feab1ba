// What the rest of the baker asks of the custom bakers, which may be null.
#pragma once

#include <string_view>

#include "kiln/baker/custom_bakers.hpp"
#include "schema/schemas.hpp"
#include "source/file_kinds.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// Null if there is none. Kiln's own JSON files and schemas never have one.
const detail::Importer* importer_for(std::string_view path, const CustomBakers* custom);

FileKind kind_made_by(const detail::Importer& importer);

// Reports a baker that the project needs and `custom` lacks, two of one name, and one that can never match an entity.
void check_bakers(const CustomBakers* custom, std::span<const JsonValue> needed, const Schemas& schemas,
                  Diagnostics& diagnostics);

inline bool edits_sections(const CustomBakers* custom) {
  return custom != nullptr && (!detail::BakerLists::of(*custom).entity_bakers.empty() ||
                               !detail::BakerLists::of(*custom).section_passes.empty());
}

}  // namespace kiln::baker

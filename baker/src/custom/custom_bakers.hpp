// What the rest of the baker asks of the custom bakers, which may be null.
#pragma once

#include <string_view>

#include "kiln/baker/custom_bakers.hpp"
#include "source/file_kinds.hpp"

namespace kiln::baker {

// Null if there is none. Kiln's own JSON files and schemas never have one.
const CustomBakers::Importer* importer_for(std::string_view path, const CustomBakers* custom);

FileKind kind_made_by(const CustomBakers::Importer& importer);

inline bool edits_sections(const CustomBakers* custom) {
  return custom != nullptr && (!custom->entity_bakers().empty() || !custom->section_passes().empty());
}

}  // namespace kiln::baker

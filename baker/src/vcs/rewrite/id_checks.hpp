// Decides whether an entity may take another id.
#pragma once

#include <string>
#include <string_view>

#include "vcs/rewrite/entity_outline.hpp"

namespace kiln::baker::vcs::rewrite {

// In a scene, it may be in one of the layers. Reports it if there is none.
const EntityOutline::Entity* entity_to_rename(const EntityOutline::File& file, std::string_view id,
                                              Diagnostics& diagnostics);

// Reports an id that is none, or that another entity has or had in any scene or prefab that holds this one.
void check_new_id(const EntityOutline::Entity& entity, const std::string& id, const EntityOutline& outline,
                  const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite

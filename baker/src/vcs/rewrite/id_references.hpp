// Gives an entity another id, in its own file and in all that refer to it.
#pragma once

#include <string>

#include "vcs/rewrite/entity_outline.hpp"

namespace kiln::baker::vcs::rewrite {

// Reports a reference that means this entity in one place where its file is used, and another entity elsewhere.
NewTexts follow_new_id(const EntityOutline::Entity& entity, const std::string& id, const EntityOutline& outline,
                       const ProjectTexts& texts, ProjectFiles& project, Diagnostics& diagnostics);

}  // namespace kiln::baker::vcs::rewrite

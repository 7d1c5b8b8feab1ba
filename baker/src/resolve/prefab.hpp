// A prefab is one entity, with optional children whose ids are relative to it.
#pragma once

#include <optional>
#include <string>

#include "resolve/layer.hpp"

namespace kiln::baker {

// What can be made of a file with errors is still returned. Its nesting must have been checked: see prefab_nesting.hpp.
std::optional<Placeable> resolve_prefab(const PlaceableName& name, Sources& sources, Diagnostics& diagnostics);

// A model with some of its nodes replaced. Each keeps its id, its parent and its Transform, and loses its descendants.
std::optional<Placeable> substitute_nodes(const Placeable& model, const Substitutions& substitutions, Sources& sources);

// The prefab as a scene of its own, whose root has the id ".".
Resolved prefab_as_scene(const Placeable& prefab, const Vocabulary& vocabulary);

}  // namespace kiln::baker

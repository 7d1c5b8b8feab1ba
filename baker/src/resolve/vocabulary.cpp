#include "resolve/vocabulary.hpp"

#include <algorithm>
#include <utility>

#include "kiln/components.hpp"

namespace kiln::baker {
namespace {

template <Component T>
const ComponentSchema& builtin(const Schemas& schemas) {
  return *schemas.find_component(layout_of<T>().name);
}

}  // namespace

Vocabulary::Vocabulary(Schemas all)
    : schemas(std::move(all)),
      transform(builtin<Transform>(schemas)),
      world_transform(builtin<WorldTransform>(schemas)),
      parent(builtin<Parent>(schemas)),
      linked_to(builtin<LinkedTo>(schemas)),
      velocity(builtin<Velocity>(schemas)),
      mesh_instance(builtin<MeshInstance>(schemas)),
      local_bounds(builtin<LocalBounds>(schemas)),
      in_view(builtin<InView>(schemas)),
      mirrored(builtin<Mirrored>(schemas)),
      morph_weight(builtin<MorphWeight>(schemas)),
      skinned(builtin<Skinned>(schemas)),
      material_variant(builtin<MaterialVariant>(schemas)),
      rig(builtin<Rig>(schemas)),
      rig_node(builtin<RigNode>(schemas)),
      joint_pose(builtin<JointPose>(schemas)),
      joint_matrix(builtin<JointMatrix>(schemas)),
      camera(builtin<Camera>(schemas)),
      light(builtin<Light>(schemas)),
      disabled(builtin<Disabled>(schemas)),
      animator(builtin<Animator>(schemas)),
      tint(builtin<Tint>(schemas)),
      hidden(builtin<Hidden>(schemas)),
      extras(builtin<Extras>(schemas)) {
  for (const ComponentSchema& component : schemas.components()) {
    for (const std::string& target : component.only) {
      if (std::ranges::count(targets, target) == 0) targets.push_back(target);
    }
    const ComponentLayout& layout = component.layout;
    naming_fields_.push_back({slots_of(layout, FieldKind::Entity), slots_of(layout, FieldKind::Link),
                              slots_of(layout, FieldKind::Asset), slots_of(layout, FieldKind::Name)});
  }
  for (const ComponentSchema* inherited : {&tint, &material_variant}) {
    const auto needs_it = [&](const ComponentSchema& other) {
      return std::ranges::count(other.required, inherited->index) != 0;
    };
    if (std::ranges::any_of(schemas.components(), needs_it)) inherited_and_required.push_back(inherited);
  }
}

}  // namespace kiln::baker

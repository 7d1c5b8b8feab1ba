// The schemas, with what resolving asks of them over and over worked out once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "schema/schemas.hpp"

namespace kiln::baker {

// Where a component's fields name something.
struct NamingFields {
  std::vector<FieldSlot> entities;
  std::vector<FieldSlot> links;
  std::vector<FieldSlot> assets;
  std::vector<FieldSlot> names;
};

// Calls visit(slot, offset) for each of `slots` in a value of `size` bytes: one component, or a buffer's elements.
template <class Visit>
void for_each_slot(std::span<const FieldSlot> slots, const ComponentLayout& layout, std::size_t size, Visit visit) {
  for (std::size_t element = 0; !slots.empty() && element < size; element += layout.size) {
    for (const FieldSlot& slot : slots) visit(slot, element + slot.offset);
  }
}

class Vocabulary {
 public:
  explicit Vocabulary(Schemas all);

  const NamingFields& naming_fields(const ComponentSchema& component) const { return naming_fields_[component.index]; }

  const Schemas schemas;
  const ComponentSchema& transform;
  const ComponentSchema& world_transform;
  const ComponentSchema& parent;
  const ComponentSchema& linked_to;
  const ComponentSchema& velocity;
  const ComponentSchema& mesh_instance;
  const ComponentSchema& local_bounds;
  const ComponentSchema& in_view;
  const ComponentSchema& mirrored;
  const ComponentSchema& morph_weight;
  const ComponentSchema& skinned;
  const ComponentSchema& material_variant;
  const ComponentSchema& rig;
  const ComponentSchema& rig_node;
  const ComponentSchema& joint_pose;
  const ComponentSchema& joint_matrix;
  const ComponentSchema& camera;
  const ComponentSchema& light;
  const ComponentSchema& disabled;
  const ComponentSchema& animator;
  const ComponentSchema& tint;
  const ComponentSchema& hidden;
  const ComponentSchema& extras;
  std::vector<std::string> targets;  // that components are only for

  // Tint and MaterialVariant, if any component requires them.
  std::vector<const ComponentSchema*> inherited_and_required;

 private:
  std::vector<NamingFields> naming_fields_;
};

}  // namespace kiln::baker

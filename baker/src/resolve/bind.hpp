// Finds the entity that each of a layer's references means. Most are in the layer itself; only the others need the
// scene.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "resolve/link.hpp"

namespace kiln::baker {

struct Target {
  std::uint64_t hash = 0;   // of its id; zero if the reference is dangling or no longer used
  std::uint32_t layer = 0;  // in its scene
  LayerRow at;
  std::uint32_t id_length = 0;  // its own id is this much of the reference's
};

struct Bindings {
  std::vector<std::vector<Target>> targets;  // for each piece, for each reference
  std::set<std::uint32_t> tied_layers;       // the other layers that parents and hard references lead into
};

// The scenes that references may lead into, by path.
class Scenes {
 public:
  virtual ~Scenes() = default;
  virtual const IdIndex& ids(const std::string& scene) = 0;
  virtual std::vector<const Layer*> layers(const std::string& scene) = 0;
};

struct LayerInScene {
  const std::string& scene;
  std::uint32_t position;  // among the scene's layers
  const Layer& layer;
  const IdIndex& summary;
};

// Reports the dangling ones.
Bindings bind(const LayerInScene& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics);

// Calls visit(position in Resolved::references) for each of a row's fields of one kind that is not null.
template <class Visit>
void for_each_reference(const Resolved& entities, std::uint32_t row, std::vector<FieldSlot> NamingFields::*kind,
                        const Vocabulary& vocabulary, Visit visit) {
  for (const EntityTable::Shape::Part& part : entities.table.shape(row).parts) {
    const std::vector<FieldSlot>& slots = vocabulary.naming_fields(*part.component).*kind;
    if (slots.empty()) continue;
    const std::span<const std::byte> value = entities.table.value(row, part);
    for_each_slot(slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
      if (const auto number = load_value<ReferenceNumber>(value, offset)) visit(static_cast<std::uint32_t>(number - 1));
    });
  }
}

}  // namespace kiln::baker

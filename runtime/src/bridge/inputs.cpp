#include "bridge/inputs.hpp"

#include <array>

#include "base/text.hpp"
#include "bridge/copied_rows.hpp"
#include "ecs/cells.hpp"
#include "kiln/components.hpp"
#include "query/selection.hpp"
#include "query/singletons.hpp"

namespace kiln::detail {
namespace {

bool any_entity_has(Store& store, const ComponentLayout& layout) {
  const std::array<Term, 2> terms = {{{&layout, Need::Present}, {&layout_of<Disabled>(), Need::Nothing}}};
  const Conditions none;
  bool found = false;
  Selection(store, terms, none, 0).each_chunk([&](Chunk&, const std::uint16_t*) { found = true; });
  return found;
}

}  // namespace

void set_input(WorldState& world, const ComponentValue& value) {
  Store& store = *world.store;
  if (Entity entity = find_singleton(store, *value.layout)) {
    alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch;
    const Cell cell = find_cell(store, entity, *value.layout);
    if (cell.chunk != nullptr && are_same_bytes(bytes_of(cell, scratch.data()), value.bytes)) return;
    world.editor.put(entity, value, true);
  } else if (any_entity_has(store, *value.layout)) {
    store.reporter().fault(
        {ErrorCode::Misuse,
         concat({"the input ", value.layout->name, " is no singleton: several entities have it, or a disabled one"})});
  } else {
    world.editor.create({&entity, 1}, std::array{value, default_value<Unsaved>()});
  }
  world.tidy();
}

}  // namespace kiln::detail

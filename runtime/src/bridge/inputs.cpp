#include "bridge/inputs.hpp"

#include <algorithm>
#include <array>
#include <utility>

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

std::weak_ptr<Connected> Inputs::add(InputSource source) {
  const auto found =
      std::ranges::find(inputs_, source.component, [](const Input& input) { return input.kind.component; });
  Input& input = found != inputs_.end() ? *found : inputs_.emplace_back();
  input.kind = {source.component, source.equal, source.defaults};
  return input.pulls.add(std::move(source.pull));
}

void Inputs::pull() {
  // NOLINTNEXTLINE(modernize-loop-convert): a pull may add an input
  for (std::size_t index = 0, end = inputs_.size(); index < end; ++index) {
    Input& input = inputs_[index];
    input.value.assign(input.kind.defaults.begin(), input.kind.defaults.end());
    const auto* newest = input.pulls.newest();
    input.pulls.each([&](const auto& pull, const bool& /*goes_on*/) {
      if (&pull == newest) pull(input.value.data());
    });
    input.is_due = std::exchange(input.was_pulled, newest != nullptr) || newest != nullptr;
  }
}

void Inputs::write(WorldState& world) {
  for (Input& input : inputs_) {
    if (input.is_due || input.made) write(input, world);
  }
  world.tidy();
}

void Inputs::write(Input& input, WorldState& world) {
  Store& store = *world.store;
  const ComponentValue value{input.kind.component, input.value};
  Entity entity = find_singleton(store, *value.layout);
  if (!entity && input.made) {
    // Another entity has the component now.
    world.editor.destroy(std::exchange(input.made, {}));
    entity = find_singleton(store, *value.layout);
  }
  if (!input.is_due) return;

  if (entity) {
    alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch;
    const Cell cell = find_cell(store, entity, *value.layout);
    const auto before = cell.chunk != nullptr ? bytes_of(cell, scratch.data()) : std::span<const std::byte>();
    if (!before.empty() && !are_same_bytes(before, value.bytes) && !input.kind.equal(before, value.bytes))
      world.editor.put(entity, value, true);
  } else if (any_entity_has(store, *value.layout)) {
    store.reporter().fault(
        {ErrorCode::Misuse,
         concat({"the input ", value.layout->name, " is no singleton: several entities have it, or a disabled one"})});
  } else {
    world.editor.create({&input.made, 1}, std::array{value, default_value<Unsaved>()});
  }
}

}  // namespace kiln::detail

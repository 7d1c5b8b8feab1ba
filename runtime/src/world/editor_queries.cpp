// The editor's changes to all that match a query.
#include "ecs/cells.hpp"
#include "world/editor.hpp"

namespace kiln::detail {
namespace {

// These have rules that look at each entity.
bool needs_care(const ComponentLayout& layout) {
  return is_tie(layout) || layout.id == layout_of<Destroyed>().id;
}

}  // namespace

void Editor::each_matching(const Selection& selection, FunctionRef<bool(Chunk&)> whole) {
  listed_.clear();
  chunks_.clear();
  selection.each_chunk([&](Chunk& chunk, const std::uint16_t* components) {
    const RowMask rows = selection.rows_of(chunk, components);
    if (rows.count() == chunk.live_count()) return chunks_.push_back(&chunk);
    list(chunk, rows);
  });
  for (Chunk* chunk : chunks_) {
    if (!whole(*chunk)) list(*chunk, chunk->live_rows());
  }
}

bool Editor::reshape(Chunk& chunk, Table* table, FunctionRef<void()> fill) {
  if (table == nullptr || table == &chunk.table()) return table != nullptr;
  store_.tables().reshape(chunk, *table, store_.next_version());
  fill();
  store_.merge(chunk);
  return true;
}

void Editor::put(const Selection& selection, const ComponentValue& value, bool replaces) {
  const ComponentLayout& layout = *value.layout;
  // The value may lie in a chunk that is about to move.
  const std::pmr::vector<std::byte> bytes(value.bytes.begin(), value.bytes.end(), &store_.pool());
  each_matching(selection, [&](Chunk& chunk) {
    if (needs_care(layout) || chunk.archetype().destroyed()) return false;
    const bool has = chunk.archetype().find(layout) != kNoComponent;
    if (has && !replaces) return true;
    if (layout.storage == Storage::Shared) return reshape(chunk, with_shared(chunk, layout, bytes), [] {});

    const auto fill = [&] {
      const std::size_t component = store_.find(chunk.archetype(), layout);
      if (component == kNoComponent || chunk.damaged() || !chunk.promote_values(component)) return;
      chunk.mark_written(component, store_.next_version());
      chunk.live_rows().each_run([&](std::uint32_t begin, std::uint32_t end) {
        chunk.slot(component).fill(layout, begin, end - begin, bytes, store_.pool());
      });
    };
    if (!has) return layout.id != layout_of<Transform>().id && reshape(chunk, toggled(chunk, layout).target, fill);
    fill();
    return true;
  });
  for (const Entity entity : listed_) put(entity, {&layout, bytes}, replaces);
}

void Editor::take_away(const Selection& selection, const ComponentLayout& layout) {
  each_matching(selection, [&](Chunk& chunk) {
    if (store_.find(chunk.archetype(), layout) == kNoComponent) return true;
    return !needs_care(layout) && !chunk.archetype().destroyed() &&
           reshape(chunk, toggled(chunk, layout).target, [] {});
  });
  for (const Entity entity : listed_) take_away(entity, layout);
}

void Editor::destroy(const Selection& selection) {
  each_matching(selection, [&](Chunk& chunk) {
    if (has_ties(chunk.archetype()) || chunk.archetype().has_cleanup()) return false;
    bool holds_any = false;
    chunk.live_rows().each_row([&](std::uint32_t row) { holds_any = holds_any || ties_.holds_any(chunk.entity(row)); });
    if (!holds_any) store_.erase(chunk);
    return !holds_any;
  });
  for (const Entity entity : listed_) destroy(entity);
}

}  // namespace kiln::detail

#include "ecs/invariants.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "base/text.hpp"
#include "ecs/ties.hpp"

namespace kiln::detail {
namespace {

class InvariantChecker {
 public:
  explicit InvariantChecker(Store& store) : store_(store), entities_(store.entities()) {}

  Result<> run() {
    for (const Archetype* archetype : store_.tables().archetypes()) {
      for (const Table* table : archetype->tables()) {
        expect(table->archetype == archetype && archetype->tables()[table->position_in_archetype] == table,
               "a table is where it says");
        check_table(*table);
      }
    }
    expect(visible_ == store_.entity_count(), "the rows add up to the count of entities");
    expect(visible_ + hidden_ == entities_.recount(), "each handle that is alive has a row");
    if (broken_.empty()) return {};
    return Error{ErrorCode::Damaged, concat({"it should hold that ", broken_})};
  }

 private:
  void expect(bool holds, std::string_view what) {
    if (!holds && broken_.empty()) broken_ = what;
  }

  void check_table(const Table& table) {
    std::size_t roomy = 0;
    for (Chunk* chunk : table.chunks) {
      expect(&chunk->table() == &table && &chunk->archetype() == table.archetype, "a chunk is in its table");
      expect(entities_.chunk_numbered(chunk->number()) == chunk, "a chunk is found by its number");
      expect(chunk->live_rows().count() == chunk->live_count() && chunk->rows() <= chunk->capacity(),
             "a chunk counts its rows");
      roomy += !chunk->is_baked() && chunk->rows() < format::kMaxChunkRows ? 1 : 0;
      (table.home->hidden ? hidden_ : visible_) += chunk->live_count();
      if (!chunk->damaged()) check_slots(*chunk);
      chunk->live_rows().each_row([&](std::uint32_t row) { check_row(*chunk, row); });
    }
    expect(roomy == table.roomy.size(), "a table lists its chunks with room");
    expect(!table.archetype->destroyed() || table.archetype->ever_had_cleanup(),
           "a destroyed entity waits for a cleanup");
  }

  void check_slots(Chunk& chunk) {
    expect(std::ranges::equal(chunk.slots(), chunk.archetype().types(), {}, &Slot::type),
           "a chunk has its archetype's components");
    const std::byte* shared = chunk.table().shared.data();
    for (Slot& slot : chunk.slots()) {
      const ComponentLayout& layout = slot.type->layout();
      expect(slot.part_count == part_count(layout) && slot.storage == layout.storage &&
                 slot.enableable == layout.enableable,
             "a slot has its type's layout");
      for (const Column& part : slot.parts()) {
        const bool may_wait = slot.baked != kNoComponent || chunk.rows() == 0;
        expect(part.data != nullptr ? part.size >= chunk.capacity() * part.stride : may_wait,
               "a column has room for its rows");
      }
      if (slot.storage != Storage::Shared || !chunk.table().keyed) continue;
      expect(std::memcmp(slot.values.data, shared, layout.size) == 0, "a chunk has its table's shared values");
      shared += layout.size;
    }
  }

  void check_row(Chunk& chunk, std::uint32_t row) {
    const Entity entity = chunk.entity(row);
    const Place place = entities_.find(entity);
    expect(place.chunk == &chunk && place.row == row, "an entity is found at its row");
    if (place.chunk == nullptr || chunk.damaged()) return;
    for (const Slot& slot : chunk.slots()) {
      if (slot.storage != Storage::Buffer || slot.values.data == nullptr) continue;
      const BufferHeader& header = slot.header(row);
      expect(header.size % slot.type->layout().size == 0, "a buffer has whole elements");
      expect(header.size <= header.capacity || (header.capacity == 0 && chunk.is_baked()), "a buffer fits its block");
    }
    for (const Tie tie : kTies) check_tie(tie, entity, chunk);
  }

  void check_tie(Tie tie, Entity entity, const Chunk& chunk) {
    const Entity target = Ties(store_).target_of(tie, entity);
    if (target) {
      const Chunk* above = entities_.find(target).chunk;
      expect(above != nullptr && !above->archetype().destroyed(), "a Parent or LinkedTo is alive");
      expect(tie != kParentTie || above == nullptr || above->table().depth < chunk.table().depth,
             "a child is below its parent");
    }
    const HandleRange* range = entities_.range_of(entity.index);
    const bool waits =
        range != nullptr && entity.index - range->first.index >= range->tied && range->tied != range->dealt;
    const Knots* knots = entities_.knots_if_any(entity.index);
    const Knot knot = knots != nullptr ? knots->of[tie] : Knot();
    expect(knot.target == (target && !waits ? target.index : Knot::kNone), "a tie is entered as its component says");
    if (knot.target != Knot::kNone) {
      const bool is_first = knot.previous == Knot::kNone;
      const Knots* before = entities_.knots_if_any(is_first ? knot.target : knot.previous);
      expect(before != nullptr && (is_first ? before->of[tie].first : before->of[tie].next) == entity.index,
             "a tie is in its target's list");
    }
    for (const std::uint32_t listed : {knot.first, knot.next}) {
      expect(listed == Knot::kNone || entities_.find(entities_.entity_at(listed)).chunk != nullptr,
             "a list of ties has only living entities");
    }
  }

  Store& store_;
  EntityTable& entities_;
  std::size_t visible_ = 0;
  std::size_t hidden_ = 0;
  std::string_view broken_;
};

}  // namespace

Result<> check_invariants(Store& store) {
  return InvariantChecker(store).run();
}

}  // namespace kiln::detail

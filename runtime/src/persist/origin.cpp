// Moves the world's origin.
#include <cmath>
#include <cstddef>

#include "base/unaligned.hpp"
#include "world/traffic.hpp"

namespace kiln {
namespace detail {
namespace {

// A position that is still the baked one is worked out afresh. So it is as precise as if the origin had been there when
// it was loaded, and does not pass for a difference.
class OriginShift {
 public:
  OriginShift(Store& store, DVec3 from, DVec3 to) : store_(store), step_(from - to), to_(to) {}

  template <Component T>
  void shift_all(bool only_roots) {
    for (const Archetype* archetype : store_.tables().archetypes()) {
      const std::size_t component = store_.find(*archetype, layout_of<T>());
      if (component == kNoComponent || (only_roots && archetype->has<Parent>())) continue;
      for (const Table* table : archetype->tables()) {
        if (table->home->hidden) continue;
        for (Chunk* chunk : table->chunks) shift<T>(*chunk, component);
      }
    }
  }

 private:
  template <Component T>
  void shift(Chunk& chunk, std::size_t component) {
    chunk.mark_written(component, store_.next_version());
    const bool is_open = chunk.slot(component).values.data != nullptr;  // else it is placed when it is opened
    auto* values = reinterpret_cast<T*>(is_open ? chunk.write(component) : nullptr);
    if (values == nullptr) return;
    column_ = nullptr;
    section_ = nullptr;
    chunk.live_rows().each_row([&](std::uint32_t row) {
      Vec3& position = values[row].position;
      const std::byte* baked = baked_value(chunk, row, layout_of<T>());
      const DVec3 inside(baked != nullptr ? load<Vec3>(baked + offsetof(T, position)) : Vec3(0));
      const bool is_as_baked = baked != nullptr && position == Vec3(section_->space().point(inside));
      position = is_as_baked ? after_.point(inside) : DVec3(position) + step_;
    });
  }

  const std::byte* baked_value(const Chunk& chunk, std::uint32_t row, const ComponentLayout& layout) {
    if (chunk.is_baked() && section_ != nullptr) return column_ != nullptr ? column_ + row * layout.size : nullptr;
    Origin* origin = store_.entities().origin_of(chunk.entity(row).index);
    if (origin == nullptr || !origin->is_section) return nullptr;
    if (auto* section = static_cast<Section*>(origin); section != section_) {
      section_ = section;
      after_ = section->space_for(to_);
    }
    const auto [number, baked_row] = section_->row_of(section_->number_of(chunk.entity(row)));
    column_ = section_->baked_column(number, layout);
    return column_ != nullptr ? column_ + baked_row * layout.size : nullptr;
  }

  Store& store_;
  DVec3 step_;
  DVec3 to_;
  Section* section_ = nullptr;  // of the last row
  Space after_;
  const std::byte* column_ = nullptr;
};

}  // namespace
}  // namespace detail

void World::set_origin(DVec3 origin) {
  detail::WorldState& state = *state_;
  if (origin == state.origin || !may_move_sections(state, "move the origin")) return;
  if (!std::isfinite(origin.x + origin.y + origin.z))
    return store_->reporter().fault({ErrorCode::Misuse, "the origin must be finite"});

  const detail::Store::Pause pause(*store_, true);
  detail::OriginShift shift(*store_, state.origin, origin);
  shift.shift_all<WorldTransform>(false);
  shift.shift_all<Transform>(true);
  state.origin = origin;
  for (detail::LoadedScene* scene : state.scenes.instances()) scene->set_origin(origin);
  state.scenes.each_section([&](detail::Section& section) { section.set_origin(origin); });
  for (const auto& [key, section] : state.scenes.former_sections()) section->set_origin(origin);
}

}  // namespace kiln

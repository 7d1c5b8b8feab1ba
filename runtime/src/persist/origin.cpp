// Moves the world's origin.
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include "kiln/detail/unaligned.hpp"
#include "world/traffic.hpp"

namespace kiln {
namespace detail {
namespace {

// A position that is still the baked one is worked out afresh. So it is as precise as if the origin had been there when
// it was loaded, and does not pass for a difference.
class OriginShift {
 public:
  OriginShift(Store& store, DVec3 from, DVec3 to) : store_(store), step_(from - to), to_(to) {}

  // `staged` is the section that it is of, if that has not been entered.
  void shift(const Table& table, Section* staged) {
    const Archetype& archetype = *table.archetype;
    for (Chunk* chunk : table.chunks) {
      shift<WorldTransform>(*chunk, staged);
      if (!archetype.has<Parent>()) shift<Transform>(*chunk, staged);
      shift_joints(*chunk);
    }
  }

 private:
  template <Component T>
  void shift(Chunk& chunk, Section* staged) {
    const std::size_t component = store_.find(chunk.archetype(), layout_of<T>());
    if (component == kNoComponent) return;
    chunk.mark_written(component, store_.next_version());
    const bool is_open = chunk.slot(component).values.data != nullptr;  // else it is placed when it is opened
    auto* values = reinterpret_cast<T*>(is_open ? chunk.write(component) : nullptr);
    if (values == nullptr) return;
    chunk.live_rows().each_run([&](std::uint32_t begin, std::uint32_t end) {
      // The rows of a baked chunk have their originals in a row too.
      const std::uint32_t step = chunk.is_baked() ? end - begin : 1;
      for (std::uint32_t row = begin; row < end; row += step) {
        const Entity first = chunk.entity(row);
        shift(staged != nullptr ? staged : section_of(first), first, std::span(values + row, step));
      }
    });
  }

  void shift_joints(Chunk& chunk) {
    const std::size_t component = store_.find(chunk.archetype(), layout_of<JointMatrix>());
    if (component == kNoComponent || !chunk.promote_values(component)) return;
    chunk.mark_written(component, store_.next_version());
    chunk.live_rows().each_row([&](std::uint32_t row) {
      const BufferHeader& header = chunk.slot(component).header(row);
      for (JointMatrix& joint :
           std::span(reinterpret_cast<JointMatrix*>(header.data), header.size / sizeof(JointMatrix)))
        joint.position = DVec3(joint.position) + step_;
    });
  }

  Section* section_of(Entity entity) const {
    HandleRange* range = store_.entities().range_of(entity.index);
    return range != nullptr && range->is_section ? static_cast<Section*>(range) : nullptr;
  }

  template <Component T>
  void shift(Section* section, Entity first, std::span<T> values) {
    const std::byte* baked =
        section != nullptr ? section->baked_value(section->number_of(first), layout_of<T>()) : nullptr;
    if (baked == nullptr) {
      for (T& value : values) value.position = DVec3(value.position) + step_;
      return;
    }
    const Space before = section->space();
    const Space after = section->space_for(to_);
    for (T& value : values) {
      const DVec3 inside(load<Vec3>(std::exchange(baked, baked + sizeof(T)) + offsetof(T, position)));
      value.position =
          value.position == Vec3(before.point(inside)) ? after.point(inside) : DVec3(value.position) + step_;
    }
  }

  Store& store_;
  DVec3 step_;
  DVec3 to_;
};

}  // namespace
}  // namespace detail

void World::set_origin(DVec3 origin) {
  detail::WorldState& state = *state_;
  if (origin == state.origin || !may_move_sections(state, "move the origin")) return;
  if (!std::isfinite(origin.x + origin.y + origin.z))
    return store_->reporter().fault({ErrorCode::Misuse, "the origin must be finite"});

  const detail::Store::Pause pause(*store_, false);
  detail::OriginShift shift(*store_, state.origin, origin);
  for (const detail::Archetype* archetype : store_->tables().archetypes()) {
    for (const detail::Table* table : archetype->tables()) {
      if (!table->home->hidden) shift.shift(*table, nullptr);
    }
  }
  state.origin = origin;
  for (detail::LoadedScene* scene : state.scenes.instances()) {
    scene->set_origin(origin);
    if (scene->streamer == nullptr) continue;
    scene->streamer->each_staged(*scene, [&](detail::Section& section) {
      for (const detail::Table* table : section.home().tables) shift.shift(*table, &section);
      section.set_origin(origin);
    });
  }
  state.scenes.each_section([&](detail::Section& section) { section.set_origin(origin); });
  for (const auto& [key, section] : state.scenes.former_sections()) section->set_origin(origin);
}

}  // namespace kiln

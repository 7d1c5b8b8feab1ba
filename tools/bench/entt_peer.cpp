#include "entt_peer.hpp"

#ifdef KILN_HAS_ENTT

#include <malloc.h>

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <memory>

#include "crowd.hpp"

namespace kiln::bench {
// Its registry has storage without signals, which loads faster. Groups need them, so they use the default registry.
enum class QuietEntity : std::uint32_t {};
}  // namespace kiln::bench

template <class Component, class Allocator>
struct entt::storage_type<Component, kiln::bench::QuietEntity, Allocator> {
  using type = entt::basic_storage<Component, kiln::bench::QuietEntity, Allocator>;
};

namespace kiln::bench {
namespace {

using namespace crowd;
using QuietRegistry = entt::basic_registry<QuietEntity>;

template <class Visit>
void for_each_storage_type(Visit visit) {
  std::apply([&](auto... types) { (visit(types), ...); },
             std::tuple<QuietEntity, Position, Velocity, Colour, Size, Route, Health>());
}

std::vector<std::byte> archive_of_crowd(std::size_t entities) {
  QuietRegistry registry;
  for (std::size_t number = 0; number < entities; ++number) {
    const QuietEntity entity = registry.create();
    const auto add = [&]<class... T>(const T&... components) { (registry.emplace<T>(entity, components), ...); };
    const auto [position, velocity, colour, size, route, health] = member(number);
    add(position, velocity, colour, size, route, health);
  }
  const entt::basic_snapshot<QuietRegistry> snapshot(registry);
  std::vector<std::byte> archive;
  auto write = [&](const auto& value) {
    archive.resize(archive.size() + sizeof value);
    std::memcpy(&archive[archive.size() - sizeof value], &value, sizeof value);
  };
  for_each_storage_type([&]<class T>(T) { snapshot.get<T>(write); });
  return archive;
}

Sample load_and_first_frame(const std::vector<std::byte>& archive, std::size_t entities) {
  malloc_trim(0);  // both sides start without resident memory to reuse
  QuietRegistry registry;
  Sample sample;
  sample.cost = seconds_for([&] {
    auto read = [next = archive.data()](auto& value) mutable {
      std::memcpy(&value, next, sizeof value);
      next += sizeof value;
    };
    entt::basic_snapshot_loader loader(registry);
    for_each_storage_type([&]<class T>(T) {
      registry.storage<T>().reserve(entities);
      loader.get<T>(read);
    });
    // Making a group costs more than it saves in one frame.
    registry.view<Position, const Velocity>().each(advance);
  });
  registry.view<Position, Velocity, Colour, Size, Route, Health>().each(
      [&](QuietEntity /*entity*/, const auto&... components) { sample.result += digest(Member{components...}); });
  return sample;
}

Sample frame(Bakery& bakery) {
  entt::registry registry;
  const auto group = registry.group<Position, const Velocity>();
  for (std::size_t number = 0; number < bakery.entities(); ++number) {
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, member(number).position);
    registry.emplace<Velocity>(entity, member(number).velocity);
  }
  Sample sample{seconds_per_frame(kIterationFrames, [&] { group.each(advance); })};
  for (const Position& position : registry.storage<Position>()) sample.result += digest(position);
  return sample;
}

std::string why_absent(std::size_t entities) {
  return entities < entt::entt_traits<entt::entity>::entity_mask ? "" : "too many entities for EnTT's 32-bit handles";
}

}  // namespace

Side entt_load_and_first_frame(std::size_t entities) {
  const auto measure = [archive = std::make_shared<std::vector<std::byte>>()](Bakery& bakery) {
    if (archive->empty()) *archive = archive_of_crowd(bakery.entities());
    return load_and_first_frame(*archive, bakery.entities());
  };
  return {.name = "EnTT snapshot", .measure = measure, .absent = why_absent(entities)};
}

Side entt_frame(std::size_t entities) {
  return {.name = "EnTT group", .measure = frame, .absent = why_absent(entities)};
}

}  // namespace kiln::bench

#else

namespace kiln::bench {

constexpr const char* kNotFound = "built without EnTT 3.16; see docs/performance.md";

Side entt_load_and_first_frame(std::size_t /*entities*/) {
  return {.name = "EnTT snapshot", .absent = kNotFound};
}

Side entt_frame(std::size_t /*entities*/) {
  return {.name = "EnTT group", .absent = kNotFound};
}

}  // namespace kiln::bench

#endif

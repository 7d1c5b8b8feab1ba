#include "entt_peer.hpp"

#ifdef KILN_HAS_ENTT

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <memory>
#include <span>

#include "crowd.hpp"
#include "huge_pages.hpp"
#include "memory.hpp"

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
using crowd::Velocity;  // and not kiln's
using QuietRegistry = entt::basic_registry<QuietEntity>;

// While one exists, every HugeAllocator draws from it. An allocator with state slows EnTT's inserts by a tenth.
struct RegistryMemory {
  RegistryMemory() { current = pages.resource(); }
  ~RegistryMemory() { current = nullptr; }

  HugePages pages;
  static inline std::pmr::memory_resource* current = nullptr;
};

template <class T>
struct HugeAllocator {
  using value_type = T;

  HugeAllocator() = default;
  template <class Other>
  HugeAllocator(const HugeAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return std::pmr::polymorphic_allocator<T>(RegistryMemory::current).allocate(count); }
  void deallocate(T* /*block*/, std::size_t /*count*/) {}
  friend bool operator==(const HugeAllocator&, const HugeAllocator&) = default;
};

using HugeRegistry = entt::basic_registry<QuietEntity, HugeAllocator<QuietEntity>>;

// What Follows and kiln::LinkedTo hold, as EnTT's handles.
struct Leader {
  QuietEntity entity;
};
struct SquadRoot {
  QuietEntity entity;
};

template <class Visit>
void for_each_storage_type(Visit visit) {
  std::apply([&](auto... types) { (visit(types), ...); },
             std::tuple<QuietEntity, Position, Velocity, Colour, Size, Route, Health>());
}

template <class Visit>
void for_each_component(const Member& member, Visit visit) {
  std::apply([&](const auto&... components) { (visit(components), ...); },
             std::tie(member.position, member.velocity, member.colour, member.size, member.route, member.health));
}

// Gives the handles by number.
template <class Registry>
std::vector<QuietEntity> create_crowd(Registry& registry, std::size_t entities) {
  std::vector<QuietEntity> handles(entities);
  registry.create(handles.begin(), handles.end());
  for (std::size_t number = 0; number < entities; ++number) {
    for_each_component(member(number),
                       [&]<class T>(const T& value) { registry.template emplace<T>(handles[number], value); });
  }
  return handles;
}

template <class Registry>
double digest_of(Registry& registry) {
  double sum = 0;
  registry.template view<Position, Velocity, Colour, Size, Route, Health>().each(
      [&](QuietEntity /*entity*/, const auto&... components) { sum += digest(Member{components...}); });
  return sum;
}

std::vector<std::byte> archive_of_crowd(std::size_t entities) {
  QuietRegistry registry;
  create_crowd(registry, entities);
  const entt::basic_snapshot<QuietRegistry> snapshot(registry);
  std::vector<std::byte> archive;
  auto write = [&](const auto& value) {
    archive.resize(archive.size() + sizeof value);
    std::memcpy(&archive[archive.size() - sizeof value], &value, sizeof value);
  };
  for_each_storage_type([&]<class T>(T) { snapshot.get<T>(write); });
  return archive;
}

template <class Registry>
Sample load_and_first_frame(const std::vector<std::byte>& archive, std::size_t entities) {
  release_freed_memory();  // both sides start without resident memory to reuse
  const RegistryMemory memory;
  Registry registry;
  Sample sample;
  sample.cost = seconds_for([&] {
    auto read = [next = archive.data()](auto& value) mutable {
      std::memcpy(&value, next, sizeof value);
      next += sizeof value;
    };
    entt::basic_snapshot_loader loader(registry);
    for_each_storage_type([&]<class T>(T) {
      registry.template storage<T>().reserve(entities);
      loader.template get<T>(read);
    });
    // Making a group costs more than it saves in one frame.
    registry.template view<Position, const Velocity>().each(kAdvance);
  });
  sample.result = digest_of(registry);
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
  Sample sample{seconds_per_frame(kIterationFrames, [&] { group.each(kAdvance); })};
  for (const Position& position : registry.storage<Position>()) sample.result += digest(position);
  return sample;
}

Sample read_at_random(Bakery& bakery, Through through) {
  const RegistryMemory memory;
  HugeRegistry registry;
  const std::vector<QuietEntity> handles = create_crowd(registry, bakery.entities());
  if (through == Through::Registry) {
    return random_reads(handles, [&](QuietEntity entity) { return registry.get<Health>(entity).hp; });
  }
  const auto& healths = registry.storage<Health>();
  return random_reads(handles, [&](QuietEntity entity) { return healths.get(entity).hp; });
}

double digest_with_heat(HugeRegistry& registry) {
  double sum = digest_of(registry);
  registry.view<Position, Burning>().each(
      [&](const Position& position, const Burning& burning) { sum += digest(position) * burning.heat; });
  return sum;
}

Sample burn_each(Bakery& bakery, Through through) {
  const RegistryMemory memory;
  HugeRegistry registry;
  const std::vector<QuietEntity> handles = create_crowd(registry, bakery.entities());
  const auto summed = [&] { return digest_with_heat(registry); };
  if (through == Through::Registry) {
    return add_then_remove(for_all(handles, [&](QuietEntity entity) { registry.emplace<Burning>(entity, kBurning); }),
                           for_all(handles, [&](QuietEntity entity) { registry.erase<Burning>(entity); }), summed);
  }
  auto& burning = registry.storage<Burning>();
  return add_then_remove(for_all(handles, [&](QuietEntity entity) { burning.emplace(entity, kBurning); }),
                         for_all(handles, [&](QuietEntity entity) { burning.erase(entity); }), summed);
}

Sample burn_all(Bakery& bakery) {
  const RegistryMemory memory;
  HugeRegistry registry;
  create_crowd(registry, bakery.entities());
  const auto& healths = registry.storage<Health>();
  auto& burning = registry.storage<Burning>();
  return add_then_remove([&] { burning.insert(healths.data(), healths.data() + healths.size(), kBurning); },
                         [&] { burning.clear(); }, [&] { return digest_with_heat(registry); });
}

// The copies of one member of the squad are a range of `handles`.
void create_squads(HugeRegistry& registry, std::span<QuietEntity> handles, std::size_t squad) {
  const std::size_t copies = handles.size() / squad;
  for_each_storage_type([&]<class T>(T) { registry.storage<T>().reserve(handles.size()); });
  registry.create(handles.begin(), handles.end());
  for (std::size_t number = 0; number < squad; ++number) {
    const std::span range = handles.subspan(number * copies, copies);
    for_each_component(member(number), [&]<class T>(const T& value) {
      registry.storage<T>().insert(range.begin(), range.end(), value);
    });
  }
  auto& leaders = registry.storage<Leader>();
  auto& roots = registry.storage<SquadRoot>();
  leaders.reserve(handles.size() - copies);
  roots.reserve(handles.size() - copies);
  for (std::size_t first = copies; first < handles.size(); first += copies) {
    for (std::size_t copy = 0; copy < copies; ++copy) {
      leaders.emplace(handles[first + copy], handles[first - copies + copy]);
      roots.emplace(handles[first + copy], handles[copy]);
    }
  }
}

Sample spawn_squads(Bakery& bakery, const Spawning& spawning) {
  const RegistryMemory memory;
  HugeRegistry registry;
  std::vector<QuietEntity> handles(spawning.copies(bakery.entities()) * spawning.squad);
  if (spawning.warm) {
    create_squads(registry, handles, spawning.squad);
    registry.clear();
    registry.storage<QuietEntity>().clear();  // fresh handles are quicker than recycled ones
  }
  const double seconds = seconds_for([&] { create_squads(registry, handles, spawning.squad); });
  for (const Leader& leader : registry.storage<Leader>()) ++registry.get<Health>(leader.entity).armor;
  return {seconds, digest_of(registry)};
}

std::string name_of(Through through) {
  return through == Through::Registry ? "registry" : "storage";
}

std::string why_absent(std::size_t entities) {
  return entities < entt::entt_traits<entt::entity>::entity_mask ? "" : "too many entities for EnTT's 32-bit handles";
}

}  // namespace

Side entt_load_and_first_frame(std::size_t entities, Allocator allocator) {
  const bool is_huge = allocator == Allocator::OnHugePages;
  const auto measure = [=, archive = std::make_shared<std::vector<std::byte>>()](Bakery& bakery) {
    if (archive->empty()) *archive = archive_of_crowd(bakery.entities());
    return (is_huge ? load_and_first_frame<HugeRegistry> : load_and_first_frame<QuietRegistry>)(*archive,
                                                                                                bakery.entities());
  };
  return {.name = is_huge ? "EnTT snapshot on huge pages" : "EnTT snapshot",
          .measure = measure,
          .absent = why_absent(entities)};
}

Side entt_frame(std::size_t entities) {
  return {.name = "EnTT group", .measure = frame, .absent = why_absent(entities)};
}

Side entt_random_reads(std::size_t entities, Through through) {
  return {.name = "EnTT " + name_of(through) + " get",
          .measure = [=](Bakery& bakery) { return read_at_random(bakery, through); },
          .absent = why_absent(entities)};
}

Side entt_add_and_remove_each(std::size_t entities, Through through) {
  return {.name = "EnTT " + name_of(through) + " emplace, erase",
          .measure = [=](Bakery& bakery) { return burn_each(bakery, through); },
          .absent = why_absent(entities)};
}

Side entt_add_and_remove_all(std::size_t entities) {
  return {.name = "EnTT insert, clear", .measure = burn_all, .absent = why_absent(entities)};
}

Side entt_spawn(std::size_t entities, const Spawning& spawning) {
  return {.name = "EnTT " + spawning.name,
          .measure = [=](Bakery& bakery) { return spawn_squads(bakery, spawning); },
          .absent = why_absent(entities)};
}

}  // namespace kiln::bench

#else

namespace kiln::bench {

constexpr const char* kNotFound = "built without EnTT 3.16; see docs/performance.md";

Side entt_load_and_first_frame(std::size_t /*entities*/, Allocator /*allocator*/) {
  return {.name = "EnTT snapshot", .absent = kNotFound};
}

Side entt_frame(std::size_t /*entities*/) {
  return {.name = "EnTT group", .absent = kNotFound};
}

Side entt_random_reads(std::size_t /*entities*/, Through /*through*/) {
  return {.name = "EnTT", .absent = kNotFound};
}

Side entt_add_and_remove_each(std::size_t /*entities*/, Through /*through*/) {
  return {.name = "EnTT", .absent = kNotFound};
}

Side entt_add_and_remove_all(std::size_t /*entities*/) {
  return {.name = "EnTT", .absent = kNotFound};
}

Side entt_spawn(std::size_t /*entities*/, const Spawning& /*spawning*/) {
  return {.name = "EnTT", .absent = kNotFound};
}

}  // namespace kiln::bench

#endif

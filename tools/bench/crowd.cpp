#include "crowd.hpp"

#include <fmt/core.h>

#include <span>
#include <tuple>

#include "kiln/hash.hpp"

namespace kiln::bench {
namespace {

template <class Visit>
void for_each_tag(std::size_t archetype, Visit visit) {
  using namespace crowd;
  std::size_t bit = 0;
  const auto visit_if_set = [&](auto tag) {
    if ((archetype >> bit++) % 2 != 0) visit(tag);
  };
  std::apply([&](auto... tags) { (visit_if_set(tags), ...); },
             std::tuple<Bit0, Bit1, Bit2, Bit3, Bit4, Bit5, Bit6, Bit7, Bit8, Bit9>());
}

// `more` is further components, each with a comma before it.
std::string json_of_member(std::size_t number, const std::string& more) {
  const auto [position, velocity, colour, size, route, health] = member(number);
  return fmt::format(
      R"("components": {{"Position": {{"value": {}}}, "crowd.Velocity": {{"value": {}}}, )"
      R"("Colour": {{"value": [{}, {}, {}, {}]}}, "Size": {{"value": {}}}, )"
      R"("Route": {{"start": {}, "near": {}, "far": {}, "goal": {}}}, "Health": {{"hp": {}, "armor": {}}}{}}})",
      json_of(position.value), json_of(velocity.value), colour.value.x, colour.value.y, colour.value.z, colour.value.w,
      json_of(size.value), json_of(route.start), json_of(route.near_), json_of(route.far_), json_of(route.goal),
      health.hp, health.armor, more);
}

template <class T>
double digest_bytes(const T& value) {
  return static_cast<double>(checksum(std::as_bytes(std::span(&value, 1))) >> 40);
}

}  // namespace

Member member(std::size_t number) {
  const auto cycle = [&](std::size_t period) { return static_cast<float>(number % period) / 4; };
  const Vec3 place(cycle(1009), cycle(17), cycle(1013));
  return {.position = {place},
          .velocity = {{cycle(7) - 1, cycle(3), cycle(11) - 1}},
          .colour = {{cycle(5), cycle(4), cycle(3), 1}},
          .size = {{1, 1 + cycle(9), 1}},
          .route = {place, place + 1.F, place + 2.F, place + 3.F},
          .health = {static_cast<int>(number), static_cast<int>(number % 10)}};
}

std::string baked_crowd(Bakery& bakery, std::size_t archetypes) {
  const auto entity = [=](std::size_t number) {
    std::string tags;
    for_each_tag(number % archetypes,
                 [&]<class Tag>(Tag) { tags += fmt::format(R"(, "{}": {{}})", layout_of<Tag>().name); });
    return json_of_member(number, tags);
  };
  return bakery.baked({fmt::format("crowd-{}", archetypes), KILN_CROWD_SCHEMA, bakery.entities(), entity});
}

std::string baked_crowd_in_sections(Bakery& bakery) {
  const auto entity = [](std::size_t number) {
    return fmt::format(R"("section": "s{}", {})", number / 1000, json_of_member(number, ""));
  };
  return bakery.baked({"crowd-in-sections", KILN_CROWD_SCHEMA, bakery.entities(), entity});
}

std::string baked_squad(Bakery& bakery, std::size_t size) {
  const auto entity = [](std::size_t number) {
    return json_of_member(number,
                          number == 0 ? "" : fmt::format(R"(, "Follows": {{"leader": "{}"}})", id_of(number - 1)));
  };
  return bakery.baked({fmt::format("squad-{}", size), KILN_CROWD_SCHEMA, size, entity});
}

Crowd make_crowd(Bakery& bakery, Origin origin, std::size_t archetypes, Executor* executor) {
  World world({.executor = executor});
  std::vector<Entity> entities(bakery.entities());
  if (origin == Origin::Mapped) {
    check(world.load(check(Content::open(baked_crowd(bakery, archetypes))), kScene));
    check(world.each([&](Entity entity, const crowd::Health& health) { entities[health.hp] = entity; }));
  } else {
    for (std::size_t number = 0; number < entities.size(); ++number) {
      const auto [position, velocity, colour, size, route, health] = member(number);
      entities[number] = world.create(position, velocity, colour, size, route, health);
      for_each_tag(number % archetypes, [&]<class Tag>(Tag) { world.add<Tag>(entities[number]); });
    }
  }
  if (origin == Origin::Moved) {
    for (const Entity entity : entities) world.add<crowd::Burning>(entity);
    for (const Entity entity : entities) world.remove<crowd::Burning>(entity);
  }
  return {std::move(world), std::move(entities)};
}

std::string name_of(Origin origin) {
  return origin == Origin::Pooled ? "pooled" : origin == Origin::Moved ? "moved" : "mapped";
}

double digest(const Member& member) {
  return digest_bytes(member);
}

double digest(const crowd::Position& position) {
  return digest_bytes(position);
}

double digest(World& world) {
  using namespace crowd;
  double sum = 0;
  check(world.each(
      [&](Position position, crowd::Velocity velocity, Colour colour, Size size, Route route, Health health) {
        sum += digest(Member{position, velocity, colour, size, route, health});
      }));
  return sum;
}

}  // namespace kiln::bench

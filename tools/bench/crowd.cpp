#include "crowd.hpp"

#include <fmt/core.h>

#include <span>

#include "kiln/hash.hpp"

namespace kiln::bench {
namespace {

std::string json(Vec3 value) {
  return fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
}

std::string json_of_member(std::size_t number) {
  const auto [position, velocity, colour, size, route, health] = member(number);
  return fmt::format(
      R"("components": {{"Position": {{"value": {}}}, "crowd.Velocity": {{"value": {}}}, )"
      R"("Colour": {{"value": [{}, {}, {}, {}]}}, "Size": {{"value": {}}}, )"
      R"("Route": {{"start": {}, "near": {}, "far": {}, "goal": {}}}, "Health": {{"hp": {}, "armor": {}}}}})",
      json(position.value), json(velocity.value), colour.value.x, colour.value.y, colour.value.z, colour.value.w,
      json(size.value), json(route.start), json(route.near), json(route.far), json(route.goal), health.hp,
      health.armor);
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

std::string baked_crowd(Bakery& bakery) {
  return bakery.baked({"crowd", KILN_CROWD_SCHEMA, bakery.entities(), json_of_member});
}

double digest(const Member& member) {
  return digest_bytes(member);
}

double digest(const crowd::Position& position) {
  return digest_bytes(position);
}

}  // namespace kiln::bench

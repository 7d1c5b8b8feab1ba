// The standard scene: entities of 108 bytes in six components. Every side makes its own from member().
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bakery.hpp"
#include "crowd_components.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {

struct Member {
  crowd::Position position;
  crowd::Velocity velocity;
  crowd::Colour colour;
  crowd::Size size;
  crowd::Route route;
  crowd::Health health;
};
static_assert(sizeof(Member) == 108);

// How many frames a side of the iteration topic times.
inline constexpr int kIterationFrames = 20;

Member member(std::size_t number);

// The folder of the baked crowd.
std::string baked_crowd(Bakery& bakery, std::size_t archetypes = 1);

// The same, with a thousand members to a section.
std::string baked_crowd_in_sections(Bakery& bakery);

// The folder of a baked scene of the first `size` members, each of which Follows the one before it.
std::string baked_squad(Bakery& bakery, std::size_t size);

enum class Origin {
  Pooled,  // created one by one
  Moved,   // the same, and each has changed its archetype since, so that it is found through a record of its own
  Mapped,  // loaded from the baked crowd
};

struct Crowd {
  World world;
  std::vector<Entity> entities;  // by number
};

// Members take turns among the archetypes, of which there can be 1,024. These differ only in tags.
Crowd make_crowd(Bakery& bakery, Origin origin, std::size_t archetypes = 1, Executor* executor = nullptr);

std::string name_of(Origin origin);

// A frame's work for one entity, on every side. It writes 12 bytes. GCC vectorises it only as it works on copies: the
// members of GLM's vectors are in unions.
inline constexpr auto kAdvance = [](crowd::Position& position, const crowd::Velocity& velocity) {
  crowd::Position moved = position;
  const crowd::Velocity by = velocity;
  moved.value += by.value;
  position = moved;
};

// The same as most would write it, which stays scalar.
inline constexpr auto kAdvanceInPlace = [](crowd::Position& position, const crowd::Velocity& velocity) {
  position.value += velocity.value;
};

// Hashes, small enough that a double adds up any crowd's exactly.
double digest(const Member& member);
double digest(const crowd::Position& position);

// The sum for all its members.
double digest(World& world);

}  // namespace kiln::bench

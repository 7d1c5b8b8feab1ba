// The standard scene: entities of 108 bytes in six components. Every side makes its own from member().
#pragma once

#include <cstddef>
#include <string>

#include "bakery.hpp"
#include "crowd_components.hpp"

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
std::string baked_crowd(Bakery& bakery);

// A frame's work for one entity, on every side. It writes 12 bytes.
inline constexpr auto advance = [](crowd::Position& position, const crowd::Velocity& velocity) {
  position.value += velocity.value;
};

// Hashes, small enough that a double adds up any crowd's exactly.
double digest(const Member& member);
double digest(const crowd::Position& position);

}  // namespace kiln::bench

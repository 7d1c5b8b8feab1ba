// The tests' components that no schema declares: one of each kind.
#pragma once

#include <cstdint>

#include "kiln/plain_component.hpp"

namespace kiln::test {

struct Heat {
  int degrees = 20;
};

struct Picked {};

struct Squad {
  int number = 0;
};

struct Note {
  int pitch = 0;
};

struct Socket {
  int port = 0;
};

// So large that few rows fit into a chunk.
struct alignas(64) Bulky {
  int first = 0;
  std::uint8_t rest[4092] = {};
};

}  // namespace kiln::test

namespace kiln {

template <>
struct ComponentTraits<test::Heat> : PlainComponent<test::Heat, "test.Heat", kEnableable> {};
template <>
struct ComponentTraits<test::Picked> : PlainComponent<test::Picked, "test.Picked"> {};
template <>
struct ComponentTraits<test::Squad> : PlainComponent<test::Squad, "test.Squad", kShared> {};
template <>
struct ComponentTraits<test::Note> : PlainComponent<test::Note, "test.Note", kBuffer> {};
template <>
struct ComponentTraits<test::Socket> : PlainComponent<test::Socket, "test.Socket", kBuffer | kCleanup> {};
template <>
struct ComponentTraits<test::Bulky> : PlainComponent<test::Bulky, "test.Bulky"> {};

}  // namespace kiln

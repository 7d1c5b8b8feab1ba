// A fixture whose tests run twice: on a scene as it was loaded, and with every row moved to a pooled chunk first.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/components.hpp"
#include "runtime/game_project.hpp"
#include "runtime/plain_components.hpp"

namespace kiln::test {

enum class Backing { Mapped, Pooled };

std::ostream& operator<<(std::ostream& stream, Backing backing);

// Each test ends with a check of the world's invariants and of its status.
class BackedWorld : public testing::TestWithParam<Backing> {
 protected:
  // `entities` is as for a GameProject. Each call loads one more scene, which becomes `instance`.
  void load(std::string_view entities);

  // Throws if there is none.
  Entity entity(std::string_view id) const;

  // Throws if the entity does not have it.
  template <Component T>
  T value(Entity of) const {
    const auto pointer = world.get<T>(of);
    if (!pointer) throw std::runtime_error("the entity has no " + std::string(layout_of<T>().name));
    return *pointer;
  }

  template <Component T>
  T value(std::string_view id) const {
    return value<T>(entity(id));
  }

  // The sorted ids of the entities that match, with a space between each two, and "?" for one that has no id.
  std::string ids(Query& query);

  // The sorted short names of an entity's components, in the same form.
  std::string component_names(Entity of) const;

  void TearDown() override;

  GameProject project{""};
  ThreadPool pool{4};
  World world{{.executor = &pool}};
  Instance instance;
};

template <class T>
std::vector<std::remove_const_t<T>> elements_of(Buffer<T> buffer) {
  return {buffer.begin(), buffer.end()};
}

}  // namespace kiln::test

#define KILN_ON_BOTH_BACKINGS(Suite)                                                         \
  INSTANTIATE_TEST_SUITE_P(Chunks, Suite, testing::Values(Backing::Mapped, Backing::Pooled), \
                           testing::PrintToStringParamName())

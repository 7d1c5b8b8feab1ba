// Which columns of a new section a game's systems will write.
#pragma once

#include <cstddef>
#include <vector>

#include "ecs/store.hpp"
#include "kiln/world.hpp"

namespace kiln::detail {

// One of the world's archetypes, and its columns to promote.
struct Forecast {
  Archetype* archetype = nullptr;
  std::vector<std::size_t> values;  // by component
  std::vector<std::size_t> bits;

  void promote(Chunk& chunk) const;
};

class Foresight {
 public:
  void learn(const Schedule& schedule);

  // A structural change: it declares the components that those systems use.
  Forecast forecast(Archetype& archetype, Store& store) const;

 private:
  struct Writer {
    std::vector<Term> parameters;
    Conditions conditions;
  };

  std::vector<Writer> writers_;
};

}  // namespace kiln::detail

// Each function fails the test where the world differs from the model.
#pragma once

#include <map>
#include <span>

#include "model.hpp"

namespace kiln::test {

// Of any handle: one that is not in the model must be stale.
void compare_entity(World& world, const Model& model, Entity entity);

// The matches of a query that was made from the filter, and the values that they have of `parameter`.
void compare_query(World& world, const Model& model, const Filter& filter, Query& query, const Kind* parameter);

// After the built-in systems have run. No entity may be rotated or scaled.
void compare_places(const World& world, const Model& model);

// A copy of one component's values that is kept up by a change filter alone, and so shows any change that it misses.
class Mirror {
 public:
  explicit Mirror(const Kind* kind);

  void update_and_compare(World& world, const Model& model);

 private:
  const Kind* kind_;
  Query changed_;
  std::map<Entity, Elements> values_;
};

}  // namespace kiln::test

// A random scene, as both a file for the baker and records for the model.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dice.hpp"
#include "model.hpp"

namespace kiln::test {

class Blueprint {
 public:
  // A prefab has one section and one root, which is "e0".
  static Blueprint scene(Dice& dice);
  static Blueprint prefab(Dice& dice);

  std::string to_json() const;

  // Adds a copy's records to the model, and gives their handles. A spawned copy has no instance.
  std::vector<Entity> copy_to(Model& model, std::optional<Instance> instance,
                              const std::function<Entity(std::string_view id)>& find) const;

 private:
  void add_batch(Dice& dice, int count, const std::string& section, std::size_t first_parent, std::size_t parents);
  void fill_values(Dice& dice);

  std::vector<Record> records_;  // in which a reference's index is a position in this list
};

}  // namespace kiln::test

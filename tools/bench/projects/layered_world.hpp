// One scene of model and prefab instances: in 250 layers and 1,000 cells, or fewer below 1M entities. Some guards link
// to a guard in the next layer, and some refer to an entity in "global".
#pragma once

#include <cstddef>
#include <filesystem>

namespace kiln::bench {

struct LayeredWorld {
  enum class Split {
    Regions,  // each layer has four cells to itself
    Themes,   // each layer spreads over all cells
  };

  std::size_t entities = 0;  // with the instances expanded; rounded down
  Split split = Split::Regions;

  void write(const std::filesystem::path& project) const;

  // Each rewrites one layer, with content that it has for no other `edit`.
  void change_value(const std::filesystem::path& project, std::size_t edit) const;
  void add_entity(const std::filesystem::path& project, std::size_t edit) const;
};

}  // namespace kiln::bench

// A square of cells that is like an open world: mostly static models of several kinds, some prefabs with children, and
// a tenth of the entities moving. A cell's content depends only on where it is, so a small world is a corner of a
// large.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace kiln::bench {

struct OpenWorld {
  static constexpr std::string_view kScene = "world.scene.json";
  static constexpr double kCellSize = 64;
  static constexpr std::size_t kEntitiesInTurn = 20;

  // With 1,000 entities in a cell, or fewer where there would not be 400 cells.
  static OpenWorld of_about(std::size_t entities);

  std::size_t entities_in_cell() const { return turns * kEntitiesInTurn; }

  // It has nothing in "global".
  void write(const std::filesystem::path& project) const;

  std::size_t side = 0;   // in cells, from 0,0
  std::size_t turns = 0;  // through the kinds of instance, in each cell
  bool has_relative_cells = false;
};

}  // namespace kiln::bench

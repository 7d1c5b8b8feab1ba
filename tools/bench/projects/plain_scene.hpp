// A scene of entities that have their components written out, in about 170 bytes each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace kiln::bench {

// One entity's values, wherever they were read from.
struct PlainEntity {
  std::int32_t hp = 0;
  std::int32_t armor = 0;
  std::int32_t is_enemy = 0;
  std::array<float, 3> position{};
  std::array<float, 3> heading{};  // a Transform's whole degrees about each axis, or else a Spot's drift

  // A whole number, so that a sum is the same in any order.
  double digest() const;
};

struct PlainScene {
  enum class Sections { Cells, One };  // with Transforms, about 1,000 to a cell; or with neither
  enum class Files { One, Layers };    // a layer has about 4,000 entities, in four cells

  std::size_t entities = 0;
  Sections sections = Sections::Cells;
  Files files = Files::One;

  std::string name() const;
  void write(const std::filesystem::path& project) const;

  // The files that hold the entities.
  std::vector<std::filesystem::path> sources(const std::filesystem::path& project) const;

  // The sum over the entities that write() writes, and over those that a bake's output has.
  double digest() const;
  double digest_baked(const std::filesystem::path& output) const;
};

}  // namespace kiln::bench

// All the sections of one scene, in a world.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "load/asset_table.hpp"
#include "load/section.hpp"

namespace kiln::detail {

class LoadedScene {
 public:
  // All of it or nothing. It stays in the store until it is destroyed.
  static Result<std::unique_ptr<LoadedScene>> load(const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                                   Store& store, AssetTable& assets);

  LoadedScene(AssetTable& assets, std::shared_ptr<const Catalog> catalog) : assets_(assets, std::move(catalog)) {}

  std::span<const std::unique_ptr<Section>> sections() const { return sections_; }

  // By its id, or else by one that it once had.
  Entity find(std::uint64_t id_hash) const;

 private:
  AssetTable::Hold assets_;
  Conversions conversions_;
  std::vector<std::unique_ptr<Section>> sections_;
};

}  // namespace kiln::detail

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
  // All of it or nothing. It stays in the store until it is destroyed. A prefab has no `instance`: zero.
  static Result<std::unique_ptr<LoadedScene>> load(const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                                   std::uint32_t instance, Store& store, AssetTable& assets);

  LoadedScene(AssetTable& assets, std::shared_ptr<const Catalog> catalog) : assets_(assets, std::move(catalog)) {}

  std::span<const std::unique_ptr<Section>> sections() const { return sections_; }

  // The hash of its present name.
  Name name() const { return name_; }

  // By its id, or else by one that it once had. It may have gone since.
  Entity find(std::uint64_t id_hash) const;

 private:
  Name name_;
  AssetTable::Hold assets_;
  Conversions conversions_;
  std::vector<std::unique_ptr<Section>> sections_;
};

}  // namespace kiln::detail

// All the sections of one scene, in a world.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "load/section.hpp"

namespace kiln::detail {

class LoadedScene {
 public:
  // All of it or nothing. It stays in the store until it is destroyed.
  static Result<std::unique_ptr<LoadedScene>> load(const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                                   Store& store);

  std::span<const std::unique_ptr<Section>> sections() const { return sections_; }

  Entity find(std::uint64_t id_hash) const;

 private:
  Conversions conversions_;
  std::vector<std::unique_ptr<Section>> sections_;
};

}  // namespace kiln::detail

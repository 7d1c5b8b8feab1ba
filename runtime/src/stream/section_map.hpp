// Finds a scene's sections by place, in a time that does not depend on how many it has.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kiln/function_ref.hpp"
#include "kiln/placement.hpp"
#include "load/catalog.hpp"

namespace kiln::detail {

using Groups = std::set<std::string, std::less<>>;

// Null if there is none.
const format::SectionEntry* find_section(const format::Scene& scene, std::string_view name);

class SectionMap {
 public:
  explicit SectionMap(const format::Scene& scene);

  // The cells within the radius that are in no group, or in one of `groups`. All is in the scene's coordinates.
  void each_near(DVec3 point, double radius, const Groups& groups,
                 FunctionRef<void(const format::SectionEntry&, double distance)> visit) const;

 private:
  struct Grid {
    std::string_view group;
    double size = 0;
    std::unordered_map<std::uint64_t, const format::SectionEntry*> cells;
  };

  std::vector<Grid> grids_;
};

}  // namespace kiln::detail

#include "stream/section_map.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "load/loaded_scene.hpp"

namespace kiln::detail {
namespace {

std::uint64_t key_of_cell(std::int64_t x, std::int64_t z) {
  return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z);
}

double distance_to_cell(DVec3 point, const format::Cell& cell, double size) {
  const auto gap = [&](double at, double low) { return std::max({low - at, at - (low + size), 0.0}); };
  return std::hypot(gap(point.x, cell.x() * size), gap(point.z, cell.z() * size));
}

}  // namespace

const format::SectionEntry* find_section(const format::Scene& scene, std::string_view name) {
  const auto& sections = *scene.sections();
  const bool has_global = sections.size() != 0 && is_global(*sections[0]);
  if (name == format::kGlobalSection) return has_global ? sections[0] : nullptr;
  const auto name_of = [](const format::SectionEntry& section) { return text_of(section.name()); };
  return find_sorted(sections, name, name_of, has_global ? 1 : 0);
}

SectionMap::SectionMap(const format::Scene& scene) {
  std::map<std::pair<std::string_view, double>, Grid> grids;
  for (const format::SectionEntry* section : *scene.sections()) {
    const double size = section->cell_size();
    if (section->cell() == nullptr || !(size > 0) || !std::isfinite(size)) continue;
    const std::string_view group = text_of(section->group());
    Grid& grid = grids.try_emplace({group, size}, Grid{group, size}).first->second;
    grid.cells.emplace(key_of_cell(section->cell()->x(), section->cell()->z()), section);
  }
  for (auto& [key, grid] : grids) grids_.push_back(std::move(grid));
}

void SectionMap::each_near(DVec3 point, double radius, const Groups& groups,
                           FunctionRef<void(const format::SectionEntry&, double)> visit) const {
  if (!(radius >= 0) || !std::isfinite(point.x + point.z)) return;
  for (const Grid& grid : grids_) {
    if (!grid.group.empty() && !groups.contains(grid.group)) continue;
    const auto consider = [&](const format::SectionEntry& section) {
      const double distance = distance_to_cell(point, *section.cell(), grid.size);
      if (distance <= radius) visit(section, distance);
    };
    const auto cell_at = [&](double at) {
      return static_cast<std::int64_t>(std::clamp<double>(std::floor(at / grid.size), INT32_MIN + 1, INT32_MAX));
    };
    const double side = 2 * radius / grid.size + 2;
    if (side * side > static_cast<double>(grid.cells.size())) {
      for (const auto& [key, section] : grid.cells) consider(*section);
      continue;
    }
    // A cell's far edge counts too, hence the one before.
    for (std::int64_t x = cell_at(point.x - radius) - 1; x <= cell_at(point.x + radius); ++x) {
      for (std::int64_t z = cell_at(point.z - radius) - 1; z <= cell_at(point.z + radius); ++z) {
        if (const auto cell = grid.cells.find(key_of_cell(x, z)); cell != grid.cells.end()) consider(*cell->second);
      }
    }
  }
}

}  // namespace kiln::detail

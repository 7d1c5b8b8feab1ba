#include "place/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

#include "base/blocks.hpp"
#include "base/disjoint_sets.hpp"
#include "format/files.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {
namespace {

std::string name_of(Cell cell) {
  return fmt::format("{},{}", cell.x, cell.z);
}

std::optional<Cell> cell_named(std::string_view name) {
  Cell cell;
  const char* end = name.data() + name.size();
  const char* comma = std::from_chars(name.data(), end, cell.x).ptr;
  if (comma != end) std::from_chars(comma + 1, end, cell.z);
  return name_of(cell) == name ? std::optional(cell) : std::nullopt;
}

// The cells that some joined roots lie in.
struct Reach {
  Cell low;
  Cell high;

  Reach with(const Reach& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.z, other.low.z)},
            {std::max(high.x, other.high.x), std::max(high.z, other.high.z)}};
  }

  bool is_neighbourly() const { return std::int64_t{high.x} - low.x <= 1 && std::int64_t{high.z} - low.z <= 1; }
};

class SectionAssigner {
 public:
  SectionAssigner(const Cluster& cluster, const SceneSettings& settings, PlacedCluster& placed, Sources& sources,
                  Diagnostics& diagnostics)
      : cluster_(cluster),
        settings_(settings),
        placed_(placed),
        vocabulary_(sources.vocabulary()),
        locator_(sources.inputs()),
        diagnostics_(diagnostics),
        joined_(cluster.size()) {}

  void run() {
    BulkArray<std::uint32_t> children;
    for (const Cluster::Piece& piece : cluster_.pieces()) {
      Grid& grid = grid_of(piece.layer->settings.group);
      for_each_entity(piece, [&](const Cluster::Entity& entity, Placement& placement) {
        if (placement.parent == 0) {
          placement.section = section_for_root(entity, placement, grid);
        } else {
          check_child(entity, placement);
          children.push_back(piece.first + entity.row);
        }
      });
    }
    for (const Cluster::Piece& piece : cluster_.pieces()) {
      if (piece.referents.empty()) continue;
      for_each_entity(piece, [&](const Cluster::Entity& entity, const Placement& placement) {
        for_each_reference(entity.entities(), entity.row, &NamingFields::entities, vocabulary_,
                           [&](std::uint32_t reference) { follow(entity, placement.root, reference); });
      });
    }
    BulkArray<Placement>& all = placed_.entities;
    for (const std::uint32_t root : followers_) all[root].section = all[joined_.leader(root)].section;
    for_each_index(children.size(), kItemsPerBlock,
                   [&](std::size_t index) { all[children[index]].section = all[all[children[index]].root].section; });
  }

 private:
  // One group's cells.
  struct Grid {
    std::string group;
    std::optional<double> cell_size;
    std::unordered_map<std::uint64_t, std::uint32_t> sections;
    std::uint32_t global = kNone;
  };

  template <class Visit>
  void for_each_entity(const Cluster::Piece& piece, Visit visit) {
    for (std::uint32_t row = 0; row < piece.entities->table.size(); ++row) {
      visit(Cluster::Entity{&piece, row}, placed_.entities[piece.first + row]);
    }
  }

  Grid& grid_of(const std::string& group) {
    return grids_.try_emplace(group, Grid{group, cell_size_of(group)}).first->second;
  }

  std::optional<double> cell_size_of(const std::string& group) const {
    auto size = settings_.cell_sizes.find(group);
    if (size == settings_.cell_sizes.end()) size = settings_.cell_sizes.find("");
    return size != settings_.cell_sizes.end() ? std::optional(size->second) : std::nullopt;
  }

  std::uint32_t section_for_root(const Cluster::Entity& entity, const Placement& placement, Grid& grid) {
    const std::optional<double>& size = grid.cell_size;
    if (entity.placing().section != kNone) {
      const std::string& name = entity.entities().sections[entity.placing().section].name;
      const std::optional<Cell> cell = size ? cell_named(name) : std::nullopt;
      return cell ? cell_section(*cell, grid) : named_section(name, grid.group);
    }
    if (!size || !placement.in_space) return global_section(grid);

    const Vec3 rounded = placement.world.position;
    const DVec3 position = settings_.relative_cells ? precise_position(rounded, entity.placing()) : DVec3(rounded);
    const double x = std::floor(position.x / *size);
    const double z = std::floor(position.z / *size);
    if (std::abs(x) <= INT32_MAX && std::abs(z) <= INT32_MAX) {
      return cell_section({static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)}, grid);
    }
    diagnostics_.error(locator_.locate_row(entity.entities(), entity.row),
                       fmt::format("{} is more than {} cells from the origin", in_quotes(entity.id()), INT32_MAX));
    return global_section(grid);
  }

  std::uint32_t global_section(Grid& grid) {
    if (grid.global == kNone) grid.global = named_section(format::kGlobalSection, grid.group);
    return grid.global;
  }

  std::uint32_t cell_section(Cell cell, Grid& grid) {
    const std::uint64_t key =
        std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.z);
    const auto [entry, is_new] = grid.sections.try_emplace(key);
    if (is_new) {
      entry->second = named_section(name_of(cell), grid.group);
      placed_.sections[entry->second].cell = cell;
      placed_.sections[entry->second].cell_size = *grid.cell_size;
      placed_.sections[entry->second].is_relative = settings_.relative_cells;
    }
    return entry->second;
  }

  std::uint32_t named_section(std::string_view name, const std::string& group) {
    const std::string full = group.empty() ? std::string(name) : fmt::format("{}@{}", name, group);
    const auto [entry, is_new] = by_name_.try_emplace(full, placed_.sections.size());
    if (is_new) placed_.sections.push_back({full, group});
    return entry->second;
  }

  void check_child(const Cluster::Entity& entity, const Placement& placement) {
    if (entity.placing().section != kNone) {
      diagnostics_.error(
          locator_.locate(entity.entities(), entity.entities().sections[entity.placing().section].origin),
          "only a root can have a \"section\": a child goes where its parent does");
    }
    const std::string& group = entity.piece->layer->settings.group;
    if (group.empty() || entity.placing().parent_reference == kNone) return;
    const Cluster::Entity root = cluster_.at(placement.root);
    if (root.piece->layer->settings.group == group) return;
    diagnostics_.warning(locator_.locate_row(entity.entities(), entity.row),
                         fmt::format("{} goes to the section of its root {}, so it is not in the group {}",
                                     in_quotes(entity.id()), in_quotes(root.id()), in_quotes(group)));
  }

  void follow(const Cluster::Entity& entity, std::uint32_t root, std::uint32_t reference) {
    const std::uint32_t referent = cluster_.number_of(entity.piece->referents[reference]);
    if (referent == kNone) return;
    const std::uint32_t referent_root = placed_.entities[referent].root;
    if (lost_its_parent(root) || lost_its_parent(referent_root)) return;
    const SectionKey& from = section_of(root);
    const SectionKey& to = section_of(referent_root);
    if (to.name == format::kGlobalSection) return;
    const bool are_cells = from.cell && to.cell && from.group == to.group;
    const std::string obstacle = are_cells      ? join(root, referent_root)
                                 : &from != &to ? "a kiln.Entity reaches only its own section and \"global\""
                                                : "";
    if (obstacle.empty()) return;

    const Reference& written = entity.entities().references[reference];
    diagnostics_.error(
        locator_.locate(entity.entities(), written.origin),
        fmt::format(
            "{} is in the section {} and {} in {}: {}; use a kiln.Link, which resolves while its target is loaded",
            in_quotes(entity.id()), in_quotes(from.name), in_quotes(written.id), in_quotes(to.name), obstacle));
  }

  // Through an error that has been reported, so its place means nothing.
  bool lost_its_parent(std::uint32_t root) const { return cluster_.at(root).placing().parent_reference != kNone; }

  bool is_pinned(std::uint32_t root) const { return cluster_.at(root).placing().section != kNone; }

  const SectionKey& section_of(std::uint32_t root) const { return placed_.sections[placed_.entities[root].section]; }

  Reach reach_of(std::uint32_t leader) const {
    const auto known = reaches_.find(leader);
    return known != reaches_.end() ? known->second : Reach{*section_of(leader).cell, *section_of(leader).cell};
  }

  // A root whose cell was picked by hand leads, or else the one with the smallest id. Returns what prevents it, if
  // anything.
  std::string join(std::uint32_t first, std::uint32_t second) {
    first = joined_.leader(first);
    second = joined_.leader(second);
    if (first == second) return "";
    if (is_pinned(first) && is_pinned(second) && &section_of(first) != &section_of(second)) {
      return fmt::format("that would join {} and {}, whose sections were picked by hand",
                         in_quotes(cluster_.at(first).id()), in_quotes(cluster_.at(second).id()));
    }
    const Reach reach = reach_of(first).with(reach_of(second));
    if (!reach.is_neighbourly()) {
      return fmt::format(
          "the roots that kiln.Entity fields join would reach from the cell {} to {}, which are not neighbours",
          name_of(reach.low), name_of(reach.high));
    }
    const auto rank = [&](std::uint32_t root) { return std::pair(!is_pinned(root), cluster_.at(root).id()); };
    if (rank(second) < rank(first)) std::swap(first, second);
    joined_.join(first, second);
    followers_.push_back(second);
    reaches_[first] = reach;
    return "";
  }

  const Cluster& cluster_;
  const SceneSettings& settings_;
  PlacedCluster& placed_;
  const Vocabulary& vocabulary_;
  Locator locator_;
  Diagnostics& diagnostics_;
  std::unordered_map<std::string, std::uint32_t> by_name_;
  std::map<std::string, Grid> grids_;  // by group
  DisjointSets joined_;
  std::vector<std::uint32_t> followers_;              // the roots that do not lead
  std::unordered_map<std::uint32_t, Reach> reaches_;  // by leader
};

}  // namespace

void assign_sections(const Cluster& cluster, const SceneSettings& settings, PlacedCluster& placed, Sources& sources,
                     Diagnostics& diagnostics) {
  SectionAssigner(cluster, settings, placed, sources, diagnostics).run();
}

}  // namespace kiln::baker

#include "place/place.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/blocks.hpp"
#include "kiln/baker/spelling.hpp"
#include "kiln/transform.hpp"
#include "place/cells.hpp"
#include "place/model_use_check.hpp"

namespace kiln::baker {
namespace {

bool is_finite(const WorldTransform& transform) {
  const auto numbers = std::bit_cast<std::array<float, 12>>(transform);
  int finite = 0;
  for (const float number : numbers) finite += std::isfinite(number) ? 1 : 0;
  return finite == std::ssize(numbers);
}

class Hierarchy {
 public:
  Hierarchy(const Cluster& cluster, const SceneSettings& settings, Sources& sources, Diagnostics& diagnostics)
      : cluster_(cluster),
        settings_(settings),
        vocabulary_(sources.vocabulary()),
        locator_(sources.inputs()),
        diagnostics_(diagnostics),
        model_uses_(sources, locator_, diagnostics),
        placements_(cluster.size()),
        states_(cluster.size()),
        parents_(cluster.size()) {}

  PlacedCluster run() {
    for_each_index(cluster_.pieces().size(), 1, [&](std::size_t piece) { start_piece(cluster_.pieces()[piece]); });
    for (std::uint32_t number = 0; number < cluster_.size(); ++number) {
      if (states_[number] == State::Waiting) place_with_ancestors(number);
    }
    placed_.entities = std::move(placements_);
    return std::move(placed_);
  }

  // Works out the world transforms again, now that each entity has its section.
  void count_from_origins(PlacedCluster& placed) {
    for (const std::uint32_t number : parents_first_) {
      Placement& placement = placed.entities[number];
      const SectionKey& section = placed.sections[placement.section];
      if (!placement.in_space) continue;
      const Cluster::Entity entity = cluster_.at(number);
      Transform local = entity.entities().table.get<Transform>(entity.row, vocabulary_.transform).value_or(Transform{});
      const bool is_placed_precisely = section.is_relative && parents_[number] == kNone;
      if (is_placed_precisely) {
        local.position = Vec3(precise_position(local.position, entity.placing()) - section.origin());
        placement.world = to_world(local);
      } else if (section.is_relative) {
        placement.world = to_world(local, placed.entities[parents_[number]].world);
      }
      if (section.is_relative) check_finite(entity, placement.world);
      if (!is_placed_precisely) check_rounding(entity, parents_[number] != kNone);
    }
  }

 private:
  enum class State : std::uint8_t { Waiting, OnPath, Placed };

  // Once is enough: a grouping root may have a million such children.
  void check_rounding(const Cluster::Entity& entity, bool is_child) {
    constexpr double kHalfMillimetre = 0.0005;
    const Remainder lost = entity.placing().remainder;
    if (std::max(std::abs(lost.x), std::abs(lost.z)) < kHalfMillimetre || std::exchange(has_warned_, true)) return;
    diagnostics_.warning(locator_.locate_row(entity.entities(), entity.row),
                         fmt::format(R"(the position of {} is rounded despite "relative_cells", because it is {})",
                                     in_quotes(entity.id()), is_child ? "a child" : "not in a cell"));
  }

  // Places the entities that need nothing of another piece, and leave nothing to note. That is most, and pieces can
  // then be taken side by side. Relative cells need the order in which the others are placed.
  void start_piece(const Cluster::Piece& piece) {
    for (std::uint32_t row = 0; row < piece.entities->table.size(); ++row) {
      const Placing& placing = piece.entities->placings[row];
      const std::uint32_t number = piece.first + row;
      const std::uint32_t parent = placing.parent_reference != kNone
                                       ? cluster_.number_of(piece.referents[placing.parent_reference])
                                   : placing.parent_row != kNone ? piece.first + placing.parent_row
                                                                 : kNone;
      parents_[number] = parent;
      states_[number] = State::Waiting;
      const bool is_ready =
          parent == kNone || (parent >= piece.first && parent < number && states_[parent] == State::Placed);
      if (!is_ready || settings_.relative_cells) continue;
      derive({&piece, row}, number);
      if (!needs_noting({&piece, row}, placements_[number])) states_[number] = State::Placed;
    }
  }

  // Without recursion, since hierarchies may be of any depth.
  void place_with_ancestors(std::uint32_t number) {
    for (; number != kNone && states_[number] == State::Waiting; number = parents_[number]) {
      states_[number] = State::OnPath;
      path_.push_back(number);
    }
    if (number != kNone && states_[number] == State::OnPath) break_cycle(number);
    for (; !path_.empty(); path_.pop_back()) {
      place_one(path_.back());
      states_[path_.back()] = State::Placed;
      if (settings_.relative_cells) parents_first_.push_back(path_.back());
    }
  }

  void break_cycle(std::uint32_t start) {
    constexpr std::size_t kMostListed = 8;
    std::vector<std::uint32_t> cycle(std::ranges::find(path_, start), path_.end());
    const auto names_its_parent = [&](std::uint32_t number) {
      return cluster_.at(number).placing().parent_reference != kNone;
    };
    std::ranges::rotate(cycle, std::ranges::find_if(cycle, names_its_parent));

    const Cluster::Entity first = cluster_.at(cycle.front());
    std::string chain;
    for (std::size_t index = 0; index < std::min(cycle.size(), kMostListed); ++index) {
      chain += in_quotes(cluster_.at(cycle[index]).id()) + " -> ";
    }
    diagnostics_.error(
        locator_.locate(first.entities(), first.entities().references[first.placing().parent_reference].origin),
        fmt::format("the parents form a cycle: {}{}{}", chain, cycle.size() > kMostListed ? "... -> " : "",
                    in_quotes(first.id())));
    parents_[path_.back()] = kNone;
  }

  void place_one(std::uint32_t number) {
    const Cluster::Entity entity = cluster_.at(number);
    derive(entity, number);
    note(entity, placements_[number]);
  }

  // What follows from the entity's own values and its parent's placement.
  void derive(const Cluster::Entity& entity, std::uint32_t number) {
    const EntityTable& table = entity.entities().table;
    const auto transform = table.get<Transform>(entity.row, vocabulary_.transform);
    const Transform local = transform.value_or(Transform{});
    const std::uint32_t above = parents_[number];

    Placement& placement = placements_[number];
    if (above == kNone) {
      placement = {.world = to_world(local), .root = number, .in_space = transform.has_value()};
    } else {
      placements_[above].in_space = true;
      placement = placements_[above];
      placement.world = to_world(local, placements_[above].world);
      const bool is_near = above - entity.piece->first < table.size();
      const Cluster::Entity parent =
          is_near ? Cluster::Entity{entity.piece, above - entity.piece->first} : cluster_.at(above);
      placement.parent = parent.entities().table.id_hash(parent.row);
    }
    placement.is_static = is_static(entity, above);
    placement.depth = above == kNone || placement.is_static ? 0 : placement.depth + 1;
    placement.enabled = entity.placing().enabled.value_or(placement.enabled);
    placement.hidden |= table.find(entity.row, vocabulary_.hidden) != nullptr;
    placement.left_out |= entity.placing().left_out.value_or(false);
  }

  // False only if note() would do nothing.
  bool needs_noting(const Cluster::Entity& entity, const Placement& placement) const {
    const EntityTable::Shape& shape = entity.entities().table.shape(entity.row);
    const auto has = [&](const ComponentSchema& component) { return shape.find(component) != nullptr; };
    return placement.left_out || has(vocabulary_.tint) || has(vocabulary_.material_variant) ||
           has(vocabulary_.animator) || (placement.is_static && has(vocabulary_.velocity)) ||
           !is_finite(placement.world);
  }

  // What goes into lists that all entities share, and what there is to report.
  void note(const Cluster::Entity& entity, Placement& placement) {
    list_inherited(entity, placement);
    check_finite(entity, placement.world);
    if (placement.is_static) refuse_motion(entity);
    model_uses_.check(entity.entities(), entity.row);
  }

  void check_finite(const Cluster::Entity& entity, WorldTransform& world) {
    if (is_finite(world)) return;
    diagnostics_.error(
        locator_.locate_row(entity.entities(), entity.row),
        fmt::format("the world transform of {} is too large for 32-bit numbers", in_quotes(entity.id())));
    world = {};
  }

  void list_inherited(const Cluster::Entity& entity, Placement& placement) {
    const EntityTable& table = entity.entities().table;
    if (placement.left_out) placed_.left_out.insert(table.id_hash(entity.row));
    if (const auto tint = table.get<Tint>(entity.row, vocabulary_.tint)) {
      placement.tint = static_cast<std::uint32_t>(placed_.tints.size());
      placed_.tints.push_back(*tint);
    }
    if (const auto variant = table.get<MaterialVariant>(entity.row, vocabulary_.material_variant)) {
      const Name name = variant->name;
      placement.variant = static_cast<std::uint32_t>(placed_.variants.size());
      placed_.variants.push_back(name ? entity.entities().text_of(name) : "");
    }
  }

  void refuse_motion(const Cluster::Entity& entity) {
    for (const auto& [component, name] :
         {std::pair(&vocabulary_.velocity, "a Velocity"), {&vocabulary_.animator, "an Animator"}}) {
      if (entity.entities().table.find(entity.row, *component) == nullptr) continue;
      diagnostics_.error(
          locator_.locate_row(entity.entities(), entity.row),
          fmt::format("{} is static, so it cannot have {}; give it \"static\": false", in_quotes(entity.id()), name));
    }
  }

  bool is_static(const Cluster::Entity& entity, std::uint32_t parent) const {
    if (entity.placing().is_static) return *entity.placing().is_static;
    if (parent != kNone) return placements_[parent].is_static;
    return entity.piece->layer->settings.is_static.value_or(settings_.is_static.value_or(false));
  }

  const Cluster& cluster_;
  const SceneSettings& settings_;
  const Vocabulary& vocabulary_;
  Locator locator_;
  Diagnostics& diagnostics_;
  ModelUseCheck model_uses_;
  PlacedCluster placed_;
  BulkArray<Placement> placements_;
  BulkArray<State> states_;
  BulkArray<std::uint32_t> parents_;
  std::vector<std::uint32_t> path_;
  std::vector<std::uint32_t> parents_first_;  // only for relative cells
  bool has_warned_ = false;
};

}  // namespace

PlacedCluster place(const Cluster& cluster, const SceneSettings& settings, Sources& sources, Diagnostics& diagnostics) {
  Hierarchy hierarchy(cluster, settings, sources, diagnostics);
  PlacedCluster placed = hierarchy.run();
  assign_sections(cluster, settings, placed, sources, diagnostics);
  if (diagnostics.error_count() == 0) hierarchy.count_from_origins(placed);
  return placed;
}

}  // namespace kiln::baker

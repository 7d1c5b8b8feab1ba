#include "resolve/place.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "kiln/baker/spelling.hpp"
#include "kiln/transform.hpp"
#include "resolve/cells.hpp"
#include "resolve/rigs.hpp"

namespace kiln::baker {
namespace {

bool is_finite(const WorldTransform& transform) {
  const auto numbers = std::bit_cast<std::array<float, 12>>(transform);
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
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
        states_(cluster.size(), State::Waiting) {}

  Placed run() {
    find_parents();
    for (std::uint32_t number = 0; number < cluster_.size(); ++number) place_with_ancestors(number);
    placed_.entities = std::move(placements_);
    return std::move(placed_);
  }

  // Works out the world transforms again, now that each entity has its section.
  void count_from_origins(Placed& placed) {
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

  void find_parents() {
    parents_.reserve(cluster_.size());
    for (const Cluster::Piece& piece : cluster_.pieces()) {
      for (const Placing& placing : piece.entities->placings) {
        parents_.push_back(placing.parent_reference != kNone
                               ? cluster_.number_of(piece.targets[placing.parent_reference])
                           : placing.parent_row != kNone ? piece.first + placing.parent_row
                                                         : kNone);
      }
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
    const auto transform = entity.entities().table.get<Transform>(entity.row, vocabulary_.transform);
    const Transform local = transform.value_or(Transform{});

    Placement& placement = placements_[number];
    placement.is_static = is_static(entity, parents_[number]);
    inherit(entity, parents_[number] != kNone ? placements_[parents_[number]] : Placement(), placement);
    placement.in_space = transform.has_value() || parents_[number] != kNone;
    if (parents_[number] == kNone) {
      placement.world = to_world(local);
      placement.root = number;
    } else {
      Placement& parent = placements_[parents_[number]];
      const Cluster::Entity above = cluster_.at(parents_[number]);
      parent.in_space = true;
      placement.world = to_world(local, parent.world);
      placement.parent = above.entities().table.id_hash(above.row);
      placement.root = parent.root;
      placement.depth = placement.is_static ? 0 : parent.depth + 1;
    }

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

  void inherit(const Cluster::Entity& entity, const Placement& parent, Placement& placement) {
    const EntityTable& table = entity.entities().table;
    placement.enabled = entity.placing().enabled.value_or(parent.enabled);
    placement.hidden = parent.hidden || table.find(entity.row, vocabulary_.hidden) != nullptr;
    placement.left_out = parent.left_out || entity.placing().left_out.value_or(false);
    if (placement.left_out) placed_.left_out.insert(table.id_hash(entity.row));
    placement.tint = parent.tint;
    if (const auto tint = table.get<Tint>(entity.row, vocabulary_.tint)) {
      placement.tint = static_cast<std::uint32_t>(placed_.tints.size());
      placed_.tints.push_back(*tint);
    }
    placement.variant = parent.variant;
    if (const auto variant = table.get<MaterialVariant>(entity.row, vocabulary_.material_variant)) {
      const Name name = variant->name;
      placement.variant = static_cast<std::uint32_t>(placed_.variants.size());
      placed_.variants.push_back(name ? entity.entities().names.find(name.hash)->second : "");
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
  Placed placed_;
  std::vector<Placement> placements_;
  std::vector<State> states_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint32_t> path_;
  std::vector<std::uint32_t> parents_first_;  // only for relative cells
  bool has_warned_ = false;
};

}  // namespace

SceneSettings settings_of(std::span<const std::string> files, std::span<const LayerSettings* const> layers,
                          Inputs& inputs, Diagnostics& diagnostics) {
  SceneSettings settings{.is_static = layers.front()->is_static};
  Locator locator(inputs);
  const auto locate = [&](std::size_t layer) { return locator.locate(files[layer], layers[layer]->cell_size_value); };
  std::map<std::string, std::size_t> first_to_say;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const LayerSettings& layer = *layers[index];
    if (!layer.cell_size) continue;
    const std::size_t first = first_to_say.try_emplace(layer.group, index).first->second;
    settings.cell_sizes[layer.group] = *layers[first]->cell_size;
    if (layers[first]->cell_size != layer.cell_size) {
      diagnostics.error(locate(index),
                        fmt::format("the layers of the group {} must agree on \"cell_size\"", in_quotes(layer.group)),
                        {{locate(first), "another one is given here"}});
    }
  }
  const std::uint32_t relative_cells = layers.front()->relative_cells_value;
  settings.relative_cells = relative_cells != kNone;
  if (settings.relative_cells && settings.cell_sizes.empty()) {
    diagnostics.error(locator.locate(files.front(), relative_cells),
                      R"("relative_cells" needs a "cell_size", in the scene or in one of its groups)");
  }
  return settings;
}

Placed place(const Cluster& cluster, const SceneSettings& settings, Sources& sources, Diagnostics& diagnostics) {
  Hierarchy hierarchy(cluster, settings, sources, diagnostics);
  Placed placed = hierarchy.run();
  assign_sections(cluster, settings, placed, sources, diagnostics);
  if (diagnostics.error_count() == 0) hierarchy.count_from_origins(placed);
  return placed;
}

}  // namespace kiln::baker

// The scene that is shown, and which of its sections are loaded: the cells within a radius, or else all of them, and
// every other section. A group that is off is left out.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kiln/streamer.hpp"
#include "kiln/world.hpp"
#include "new_bakes.hpp"
#include "view_options.hpp"

namespace kiln::view {

class StreamedScene {
 public:
  // Loads nothing yet. Throws Failure.
  StreamedScene(World& world, Content content, std::string name, const cli::ViewOptions& options,
                const Schedule& schedule);

  const Content& content() const { return content_; }
  const std::string& name() const { return name_; }
  const Streamer& streamer() const { return streamer_; }

  const std::vector<SectionInfo>& cells() const { return cells_; }
  bool is_loaded(const SectionInfo& cell) const { return streamer_.is_loaded(instance_, cell.name); }

  // The middle of the cell that is nearest to the middle of all; without cells, the centre of the world.
  DVec3 middle_cell() const;

  // Nothing if every cell is loaded.
  std::optional<double> radius() const;
  void set_radius(double radius) { radius_ = radius; }

  // Whether each is on.
  const std::map<std::string, bool>& groups() const { return groups_; }
  void set_group(const std::string& group, bool is_on);

  // A frame's share of the loading, or all of it; after that, no cell beyond the radius is left.
  void update(DVec3 viewer);
  void finish(DVec3 viewer);

  // Whether there was one.
  bool take_new_bake();

 private:
  void want_sections();
  void place_viewer(DVec3 position, double unload_further);

  World& world_;
  Content content_;
  std::string name_;
  bool streams_;
  std::optional<double> radius_;
  Streamer streamer_;
  Instance instance_;
  ViewerId viewer_;
  std::vector<SectionInfo> cells_;
  double largest_cell_ = 0;
  std::map<std::string, bool> groups_;
  cli::NewBakes bakes_;
};

}  // namespace kiln::view

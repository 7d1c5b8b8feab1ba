// A scene in cells of 10 metres, and files that can be made to fail or wait.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "../game_project.hpp"
#include "kiln/components.hpp"
#include "kiln/saves.hpp"
#include "kiln/streamer.hpp"
#include "kiln/world.hpp"

namespace kiln::test {

// An entity at (x, 0, z). `more` is further keys.
std::string placed(std::string_view id, double x, double z, std::string_view components = "",
                   std::string_view more = "");

// "c0", "c1" and so on, each in the middle of the cell "N,0" with a Score of N.
std::string row_of_cells(int count);

class OpenWorld : public GameProject {
 public:
  explicit OpenWorld(std::string_view entities, std::string_view settings = "");
  void write_world(std::string_view entities, std::string_view settings = "") const;

  // A temporary project's content is a copy in memory.
  Content bake_and_open() & { return GameProject::bake_and_open(); }
  Content bake_and_open() && {
    bake_and_open();
    return value_of(Content::open(std::make_shared<MemoryFiles>(output())));
  }
};

using Names = std::set<std::string>;
Names sections_in(const World& world);

// A viewer in the middle of the cell "N,0".
Viewer viewer_at(int cell, double radius = 1);

// Throw if there is no such entity or component.
Entity entity_in(const World& world, std::string_view id);

template <Component T>
T value_in(const World& world, Entity entity) {
  const auto value = world.get<T>(entity);
  if (value == nullptr) throw std::runtime_error("there is no " + std::string(layout_of<T>().name));
  return *value;
}

template <Component T>
T value_in(const World& world, std::string_view id) {
  return value_in<T>(world, entity_in(world, id));
}

// A world with one streamed scene and one viewer.
struct Journey {
  explicit Journey(Content opened, StreamerOptions options = {}, const LoadOptions& load = {});

  // Moves the viewer there, and waits.
  void go(int cell);

  Content content;
  World world;
  Streamer streamer;
  Instance instance;
  ViewerId viewer;
};

class GatedFiles : public Files {
 public:
  explicit GatedFiles(const std::filesystem::path& output) : memory_(output) {}

  Result<Bytes> open(std::string_view name) override;

  // Calls `edit` with the files, which it may change.
  void tamper(FunctionRef<void(std::map<std::string, std::string, std::less<>>&)> edit);

  // Opening that file waits until the next call. An empty name lets all through.
  void hold(std::string name);
  void await_held();

  std::size_t opens_on(std::thread::id thread);

 private:
  MemoryFiles memory_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string held_;
  bool is_holding_ = false;
  std::vector<std::thread::id> openers_;
};

std::string file_of_section(const Content& content, std::string_view section);

}  // namespace kiln::test

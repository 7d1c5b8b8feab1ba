// Baked output as the commands open it: through the runtime, with a Failure for whatever goes wrong.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/content.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

// A baked folder or a pack, and its patches, oldest first.
struct BakedAddress {
  std::string path;
  std::vector<std::string> patches;
};

// Baked output, and what was typed after --scene and --origin.
struct SceneAddress {
  BakedAddress baked;
  std::optional<std::string> scene;
  DVec3 origin{0};
};

// Going by its name.
bool is_save(const std::filesystem::path& path);

Content open_baked(const BakedAddress& address, Checksums checksums);

// Throws if writing `output` would replace a file that the baked output is read from, or one that people write.
void refuse_to_replace(const BakedAddress& address, const std::filesystem::path& output);

// A world with one scene in it, whose log goes to standard error.
class LoadedWorld {
 public:
  LoadedWorld(const Content& content, std::string_view scene, DVec3 origin = DVec3(0), Executor* executor = nullptr);
  LoadedWorld(const LoadedWorld&) = delete;
  LoadedWorld& operator=(const LoadedWorld&) = delete;

  World& world() { return world_; }

  // Prints what the world has logged since the last call, and throws if it has met damage.
  void check() { check(world_.status()); }

 private:
  void check(const Result<>& result);

  std::vector<std::string> log_;  // held back, since damage is both logged and returned and should be printed once
  World world_;
};

}  // namespace kiln::cli

// The input is a patch to a sound base: see pack_draft.hpp.
#include <tuple>

#include "fuzz/pack_draft.hpp"
#include "fuzz/play.hpp"
#include "fuzz/targets.hpp"
#include "kiln/saves.hpp"

namespace kiln::fuzz {
namespace {

// As a game does that takes an update while it runs.
bool reload_into(const Content& before, const Content& after) {
  World world = make_world();
  std::ignore = world.load(before, before.scenes().at(0));
  world.destroy(world.find("lever"));
  const bool is_reloaded = static_cast<bool>(reload(world, before, after));
  run_frames(world);
  return is_reloaded;
}

bool run_patch(std::string_view input) {
  static const std::string base = read_pack_input(pack_seeds(first_release(), {}).at(0), {}).bytes;
  const PackInput patch = read_pack_input(input, first_release());
  const std::shared_ptr<Files> files = serve({{"base", base}, {"patch", patch.bytes}});
  const ContentSource source =
      patch.checksums == Checksums::Trust ? ContentSource(files, "base") : ContentSource(serve(first_release()));
  const Result<Content> content = Content::open(source, {.checksums = patch.checksums, .patches = {{files, "patch"}}});
  const bool is_played = play_briefly(content);
  return content && reload_into(*Content::open(source), *content) && is_played;
}

}  // namespace

const Target kPatch = {"patch", run_patch, [] { return pack_seeds(second_release(), first_release()); }};

}  // namespace kiln::fuzz

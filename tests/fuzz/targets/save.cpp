// The input is the body of a save of the sample.
#include <tuple>

#include "format/save.hpp"

#include "fuzz/play.hpp"
#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"
#include "kiln/saves.hpp"

namespace kiln::fuzz {
namespace {

void require_invariants(const World& world) {
  const Result<> invariants = world.check_invariants();
  if (!invariants) require(false, "a restored world is sound, but " + invariants.error().message);
}

bool run_save(std::string_view body) {
  const format::SaveHeader header{.body_size = body.size(), .checksum = checksum(view_of(body))};
  const std::string file = std::string(reinterpret_cast<const char*>(&header), sizeof header).append(body);
  World world = make_world();
  const Result<std::vector<Loss>> losses = restore(world, sample_content(), Bytes::aligned_copy(view_of(file)).span());
  if (!losses) {
    require(world.entity_count() == 0, "a damaged save changes nothing");
    return false;
  }
  for (const Loss& loss : *losses) loss.describe();
  const Result<Instance> instance = world.load(sample_content(), kSampleScene);
  require(static_cast<bool>(instance), "a scene loads whatever is remembered of it");
  run_frames(world);
  read_components(world);
  require_invariants(world);

  const Result<Bytes> again = save(world);
  world.unload(*instance);
  require_invariants(world);
  World next = make_world();
  require(!again || restore(next, sample_content(), again->span()), "what was saved can be restored");
  return again && world.status();
}

std::vector<std::string> save_seeds() {
  World world = make_world();
  std::ignore = world.load(sample_content(), kSampleScene);
  std::vector<std::string> seeds;
  const auto keep = [&] { seeds.emplace_back(save(world)->text().substr(sizeof(format::SaveHeader))); };
  world.destroy(world.find("ghost"));
  keep();
  change_entities(world, sample_content());
  keep();
  run_frames(world);
  keep();
  return seeds;
}

}  // namespace

const Target kSave = {"save", run_save, save_seeds};

}  // namespace kiln::fuzz

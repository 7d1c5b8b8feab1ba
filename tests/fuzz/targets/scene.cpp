// The input is a choice among the sample's JSON files, and text to put in its place.
#include <array>

#include "fuzz/play.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

constexpr std::array kAuthoredFiles = {"a.scene.json", "night.layer.json", "cart.prefab.json", "chest.blob.json",
                                       "kiln.json"};

bool run_scene(std::string_view input) {
  const std::uint8_t choice = take_choice(input);
  FileMap sources = sample_sources();
  sources[kAuthoredFiles[choice % kAuthoredFiles.size()]] = input;
  const std::optional<FileMap> output = bake_sources(sources);
  if (output) require_playable(*output);
  return output.has_value();
}

std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds;
  for (const char* file : kAuthoredFiles) seeds.push_back(with_choice(seeds.size(), sample_sources().at(file)));
  return seeds;
}

}  // namespace

const Target kScene = {"scene", run_scene, scene_seeds};

}  // namespace kiln::fuzz

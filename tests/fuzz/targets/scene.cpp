// The input is a choice among the sample's JSON files, and text to put in its place.
#include <array>

#include "fuzz/play.hpp"
#include "fuzz/require.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"
#include "source/json.hpp"

namespace kiln::fuzz {
namespace {

constexpr std::array kAuthoredFiles = {"a.scene.json", "night.layer.json", "cart.prefab.json", "chest.blob.json",
                                       "kiln.json"};

// Most mutations break the syntax, which this finds a hundred times as quickly as a bake does.
bool is_json(std::string_view text) {
  baker::Diagnostics diagnostics;
  std::optional<baker::SourceText> source = baker::SourceText::decode("input", view_of(text), diagnostics);
  if (source && baker::JsonDocument::parse(*std::move(source), diagnostics)) return true;
  require(diagnostics.error_count() != 0, "a text that is refused has an error");
  for (const baker::Diagnostic& diagnostic : diagnostics.all())
    require(!baker::to_text(diagnostic).empty(), "a diagnostic can be printed");
  return false;
}

bool run_scene(std::string_view input) {
  const std::uint8_t choice = take_choice(input);
  if (!is_json(input)) return false;
  FileMap sources = sample_sources();
  sources[kAuthoredFiles[choice % kAuthoredFiles.size()]] = input;
  return bake_and_play(sources);
}

std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds;
  for (const char* file : kAuthoredFiles) seeds.push_back(with_choice(seeds.size(), sample_sources().at(file)));
  return seeds;
}

}  // namespace

const Target kScene = {"scene", run_scene, scene_seeds};

}  // namespace kiln::fuzz

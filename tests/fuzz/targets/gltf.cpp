// The input is the views, accessors and buffer of the sample's model: see model.hpp.
#include "fuzz/model.hpp"
#include "fuzz/play.hpp"
#include "fuzz/sample.hpp"
#include "fuzz/targets.hpp"

namespace kiln::fuzz {
namespace {

bool run_gltf(std::string_view input) {
  static const FileMap project = {
      *read_folder(KILN_FUZZ_FOLDER "/project").find("model.gltf"),
      {"kiln.json", R"({"kiln": 1, "import": [{"match": "*.gltf", "lods": 1, "tangents": true}]})"},
      {"a.scene.json", R"({"kiln": 1, "entities": {
        "actor": {"from": "model.gltf", "components": {"Animator": {"clip": "model.gltf#clip:Go"}}},
        "eye": {"components": {"Viewport": {}, "Transform": {"position": [0, 0, 9]}}}}})"}};
  FileMap sources = project;
  put_model_data(input, sources);
  return bake_and_play(sources);
}

std::vector<std::string> gltf_seeds() {
  return {model_data(Meshopt::Without), model_data(Meshopt::With)};
}

}  // namespace

const Target kGltf = {"gltf", run_gltf, gltf_seeds};

}  // namespace kiln::fuzz

// The models and images that a bake will cook, foreseen without resolving any scene.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "graph/step_graph.hpp"
#include "steps/asset_steps.hpp"
#include "steps/survey_steps.hpp"

namespace kiln::baker {

// The step that cooks one model or image.
class HeavyStep {
 public:
  HeavyStep(const std::string& file, const CookSettings& settings, FileKind kind)
      : model_{file, settings}, image_{file, settings.textures}, is_image_(kind == FileKind::Image) {}

  const std::string& file() const { return model_.file; }
  const CookSettings& settings() const { return model_.settings; }
  bool is_image() const { return is_image_; }
  AnyStep step() const { return is_image_ ? AnyStep::of(image_) : AnyStep::of(model_); }
  void run(StepContext& context) const { is_image_ ? context.watch(image_) : context.watch(model_); }

 private:
  CookModel model_;
  CookAssets image_;
  bool is_image_;
};

struct HeavyWork {
  std::vector<HeavyStep> steps;                         // sorted by file
  std::map<std::string, std::set<std::string>> naming;  // the files that each scene, layer, prefab and blob names
};

HeavyWork find_heavy_work(const std::vector<std::string>& scenes, StepContext& context);

// One for each step.
std::vector<const SurveyCook::Output*> survey_steps(const std::vector<HeavyStep>& steps, StepContext& context);

// Those that no cache has.
std::vector<HeavyStep> uncached_steps(const std::vector<HeavyStep>& steps, StepGraph& graph);

// As in_parallel(), for tasks that mostly wait for the shared cache.
void side_by_side(std::size_t count, FunctionRef<void(std::size_t)> task);

// Equal for textures that are one step.
ContentHash name_of_texture(const SurveyedTexture& texture);

// Rough nanoseconds, from content alone, so that all machines agree. A file's leaves out its textures'.
std::uint64_t cost_of(const SurveyedTexture& texture);
std::uint64_t cost_of(const HeavyStep& step, const SurveyCook::Output& survey);

}  // namespace kiln::baker

// The steps that see a whole scene's layers, and only the hashes of their ids.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "build/file_steps.hpp"

namespace kiln::baker {

// The scene's own file, then those that it includes.
struct ListLayers {
  using Output = std::vector<std::string>;
  std::string key() const { return step_key({"list layers", scene}); }
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
};

struct LinkScene {
  using Output = IdIndex;
  std::string key() const { return step_key({"link scene", scene}); }
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
};

template <class Step>
auto need_for_each_layer(const std::string& scene, StepContext& context) {
  std::vector<Step> steps;
  for (const std::string& file : *context.need(ListLayers{scene})) steps.push_back({file});
  return context.need_all(steps);
}

const Layer& need_layer(const std::string& scene, std::uint32_t position, StepContext& context);

class StepScenes final : public Scenes {
 public:
  explicit StepScenes(StepContext& context) : context_(context) {}

  const IdIndex& ids(const std::string& scene) override;
  std::vector<const Layer*> layers(const std::string& scene) override {
    return need_for_each_layer<ResolveLayer>(scene, context_);
  }

  // Where an entity is written, or else the scene as a whole.
  Location locate(const std::string& scene, std::string_view id, Locator& locator);

 private:
  StepContext& context_;
  std::map<std::string, const IdIndex*> ids_;
};

}  // namespace kiln::baker

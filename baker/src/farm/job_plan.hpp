// The heavy steps that no cache has, as jobs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "farm/heavy_work.hpp"
#include "farm/job.hpp"
#include "steps/texture_steps.hpp"

namespace kiln::baker {

// Enough of a texture's step to look it up, but not to run it.
class TextureStandIn {
 public:
  TextureStandIn(const SurveyedTexture& texture, std::string_view owner)
      : image_{.path = texture.path}, step_{{&image_, texture.content, texture.recipe}, owner} {}
  TextureStandIn(const TextureStandIn&) = delete;

  AnyStep step() const { return AnyStep::of(step_); }

 private:
  RawImage image_;
  CookTexture step_;
};

struct PlannedJob {
  FarmJob job;
  HeavyStep owner;  // for a texture, the first that needs it
  std::uint64_t cost = 0;
  std::vector<std::size_t> after;         // earlier jobs: those of its textures
  std::vector<SurveyedTexture> included;  // textures that are too quick to be jobs of their own
};

std::vector<PlannedJob> plan_jobs(const std::vector<std::string>& scenes, StepGraph& graph);

// Uploads the jobs and all that they read. Returns their names.
std::vector<ContentHash> upload_jobs(const std::vector<PlannedJob>& jobs, StepGraph& graph, Store& store);

}  // namespace kiln::baker

// Cooks textures as steps of their own, so that models which share one share the work.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cook/material/cook_material.hpp"
#include "graph/step_context.hpp"

namespace kiln::baker {

// It depends on nothing but its key, which names the image by content.
struct CookTexture {
  // A fault is part of the output, so that each file that has the image reports it at its own place.
  struct Output {
    CookedAsset asset;
    std::string fault;
  };
  static constexpr StepKind kKind{"cook texture", Keep::Output, "the image changed", true};
  void key(Encoder& out) const;
  std::string subject() const;
  std::optional<Output> run(StepContext& context) const;

  TextureJob job;
  std::string_view owner;  // the file that it is cooked for
};

class StepTextures final : public TextureCache {
 public:
  StepTextures(std::string_view owner, StepContext& context) : owner_(owner), context_(context) {}

  std::vector<Result<CookedAsset>> cook(std::span<const TextureJob> jobs) override;

 private:
  std::string_view owner_;
  StepContext& context_;
};

}  // namespace kiln::baker

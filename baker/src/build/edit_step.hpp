// Runs the custom entity bakers and section passes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/baker_context.hpp"
#include "resolve/fragment.hpp"

namespace kiln::baker {

struct EditSection {
  struct Output {
    Fragment fragment;
    MadeAssets made;
  };
  std::string key() const { return step_key({"edit section", scene, fragments.front()->section.name}); }
  std::optional<Output> run(StepContext& context) const;

  std::string scene;
  std::vector<const Fragment*> fragments;
};

}  // namespace kiln::baker

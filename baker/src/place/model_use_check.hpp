// Warns of an Animator that would move nothing, and of a variant that its model lacks.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <utility>
#include "resolve/locator.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

class ModelUseCheck {
 public:
  ModelUseCheck(Sources& sources, Locator& locator, Diagnostics& diagnostics)
      : sources_(sources), vocabulary_(sources.vocabulary()), locator_(locator), diagnostics_(diagnostics) {}

  void check(const Resolved& entities, std::uint32_t row);

 private:
  void check_clip(const Resolved& entities, std::uint32_t row, const ModelInstance* placed, Asset clip);
  void check_variant(const Resolved& entities, std::uint32_t row, const ModelInstance& placed, Name variant);

  Sources& sources_;
  const Vocabulary& vocabulary_;
  Locator& locator_;
  Diagnostics& diagnostics_;
  std::set<std::pair<std::string_view, std::uint64_t>> checked_;  // a model, with a clip's or a variant's hash
};

}  // namespace kiln::baker

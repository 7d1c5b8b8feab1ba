// Erases a step's type. Include it only where type_of() is instantiated.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "graph/codec.hpp"
#include "graph/step.hpp"

namespace kiln::baker {

template <class Step>
const StepType& type_of() {
  using Output = typename Step::Output;
  using Erased = std::shared_ptr<const void>;
  static constexpr StepType kType = [] {
    StepType erased{Step::kKind};
    erased.keep = [](const void* step, const Inputs& inputs) {
      if constexpr (requires { &Step::keep; }) return static_cast<const Step*>(step)->keep(inputs);
      return Step::kKind.keep;
    };
    if constexpr (requires { &Step::key; }) {
      erased.key = [](const void* step, Encoder& out) { static_cast<const Step*>(step)->key(out); };
    } else {
      erased.key = [](const void* step, Encoder& out) { out(*static_cast<const Step*>(step)); };
      erased.from_key = [](Decoder& in) -> Erased { return std::make_shared<const Step>(in.get<Step>()); };
    }
    erased.subject = [](const void* step) -> std::string {
      if constexpr (requires { &Step::subject; }) {
        return static_cast<const Step*>(step)->subject();
      } else if constexpr (requires { &Step::file; }) {
        return static_cast<const Step*>(step)->file;
      } else {
        return {};
      }
    };
    erased.lead = [](const void* step, StepContext& context) {
      if constexpr (requires { &Step::lead; }) static_cast<const Step*>(step)->lead(context);
    };
    erased.run = [](const void* step, StepContext& context) -> Erased {
      std::optional<Output> output = static_cast<const Step*>(step)->run(context);
      return output ? std::make_shared<const Output>(*std::move(output)) : nullptr;
    };
    if constexpr (requires { &Step::fingerprint; }) {
      static_assert(Step::kKind.keep == Keep::Fact);
      erased.encode = [](const void* output, Encoder& out) {
        Step::fingerprint(*static_cast<const Output*>(output), out);
      };
    } else if constexpr (Step::kKind.keep != Keep::Nothing) {
      erased.encode = [](const void* output, Encoder& out) { out(*static_cast<const Output*>(output)); };
    }
    if constexpr (Step::kKind.keep == Keep::Output) {
      erased.decode = [](Decoder& in) -> Erased { return std::make_shared<const Output>(in.get<Output>()); };
    }
    return erased;
  }();
  return kType;
}

}  // namespace kiln::baker

// What kiln.json, the schemas and the program say. Every bake reads all of it, and each step depends on its own part.
#pragma once

#include <optional>
#include <string>

#include "graph/step_context.hpp"
#include "kiln/baker/bake.hpp"
#include "resolve/project.hpp"
#include "resolve/sources.hpp"

namespace kiln::baker {

// A step that is cached should need one of the facts below instead, or any edit to kiln.json would run it again.
struct ReadProject {
  using Output = Project;
  static constexpr StepKind kKind{"the project"};
  std::optional<Output> run(StepContext& context) const;
};

struct ReadSchemas {
  using Output = Vocabulary;
  static constexpr StepKind kKind{"the schemas", Keep::Fact};
  static void fingerprint(const Output& vocabulary, Encoder& out);
  std::optional<Output> run(StepContext& context) const;
};

struct ReadTarget {
  using Output = BakeTarget;
  static constexpr StepKind kKind{"the target", Keep::Fact};
  std::optional<Output> run(StepContext& context) const;
};

struct MatchCookRules {
  using Output = CookSettings;
  static constexpr StepKind kKind{"the import settings of", Keep::Fact};
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

struct MatchNodeRules {
  using Output = NodeRules;
  static constexpr StepKind kKind{"the rules for the nodes of", Keep::Fact};
  static void fingerprint(const Output& rules, Encoder& out);
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

// For the steps that call a custom baker.
struct IdentifyCustomBakers {
  using Output = ContentHash;
  static constexpr StepKind kKind{"the custom bakers", Keep::Fact};
  std::optional<Output> run(StepContext& context) const;
};

// Whether there are entity bakers or section passes.
struct CheckForEditors {
  using Output = bool;
  static constexpr StepKind kKind{"the list of custom bakers", Keep::Fact};
  std::optional<Output> run(StepContext& context) const;
};

// Of Kiln, and of which files have importers: what every step depends on.
ContentHash baker_identity(const CustomBakers* custom);

// Of the program, its bakers and their settings.
ContentHash custom_identity(const CustomBakers* custom);

}  // namespace kiln::baker

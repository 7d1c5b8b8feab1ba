// One step for a worker. A job is an object in the shared cache, as are the files that it names, so all that travels
// through the cluster is a ticket: the baker's identity, and the job's name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "steps/survey_steps.hpp"

namespace kiln::baker {

struct FarmJob {
  std::optional<SurveyedTexture> texture;  // if there is one, the rest is empty but for the limits
  std::string file;
  CookSettings settings;
  SourceManifest sources;
};

struct Ticket {
  ContentHash identity;
  ContentHash job;

  // Bakers of all versions must agree on this form, to tell each other apart.
  std::string text() const;
  static std::optional<Ticket> parse(std::string_view text);
};

}  // namespace kiln::baker

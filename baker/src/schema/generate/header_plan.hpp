// Decides which header holds each schema's types, and what each includes.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "schema/model.hpp"

namespace kiln::baker {

struct HeaderPlan {
  std::string path;

  // The file whose header holds this one's types. That is itself, unless files lead back to each other: headers
  // cannot, so the first of them holds the types of all.
  std::uint32_t home = 0;

  std::set<std::string> includes;  // as they stand in an #include line
};

// One for each of the model's files.
std::vector<HeaderPlan> plan_headers(const SchemaModel& model);

}  // namespace kiln::baker

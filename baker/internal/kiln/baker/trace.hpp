// Where an entity's values come from: what `kiln trace` calls.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "kiln/content.hpp"

namespace kiln::baker {

// A field, or else a whole tag or buffer, or "$enabled".
struct TracedValue {
  std::string component;               // with its namespace
  std::string path;                    // "hp", "range.low" or "$enabled"; empty for a tag or a buffer
  std::optional<std::uint32_t> field;  // in ComponentLayout::fields
  std::uint32_t offset = 0;            // of the field, in the component
  std::string cause;                   // "default", "derived" and the like; empty if somebody wrote it
  Location location;
};

struct TraceReport {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;
  std::shared_ptr<Files> output;  // the scene, baked in memory: it has the values
  std::string scene;
  std::string id;                   // the entity's own, if it was named by its model's root
  Location location;                // of the entity, or of the instance that brings it
  std::vector<TracedValue> values;  // component by component
};

// The selection must name one scene, prefab or model. Writes nothing.
TraceReport trace(const BakeOptions& options, std::string_view id);

}  // namespace kiln::baker

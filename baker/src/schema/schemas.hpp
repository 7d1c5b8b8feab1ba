// What a project's .fbs files declare, with the built-in kiln.fbs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/layout.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

struct ComponentSchema {
  ComponentLayout layout;
  std::uint32_t index = 0;              // in Schemas::components()
  std::vector<std::uint32_t> required;  // indices of all that (requires) brings in, directly or not
  std::vector<std::string> only;        // the targets that have it; empty for all
};

// Immutable. Moving it invalidates nothing that it handed out.
class Schemas {
 public:
  // Reads `paths` and what they include. Nothing if there was an error.
  static std::optional<Schemas> read(std::span<const std::string> paths, Inputs& inputs, Diagnostics& diagnostics);

  // Sorted by layout.id, which is the order of an archetype's components.
  std::span<const ComponentSchema> components() const;

  // By full name, or by short name unless two namespaces share it. Null if there is none. Fast.
  const ComponentSchema* find_component(std::string_view name) const;

  // By full name, or by short name unless two namespaces share it. Null if there is none.
  const BlobLayout* find_blob(std::string_view name) const;
};

}  // namespace kiln::baker

// What a project's .fbs files declare, with the built-in ones.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/blob_layout.hpp"
#include "kiln/hash.hpp"
#include "kiln/layout.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

class NameIndex;
struct Compound;
struct SchemaModel;

struct ComponentSchema {
  ComponentLayout layout;
  std::uint32_t index = 0;              // in Schemas::components()
  std::vector<std::uint32_t> required;  // indices of all that (requires) brings in, directly or not; ascending
  std::vector<std::string> only;        // the targets that have it; empty for all
  std::optional<std::string> derived;   // if only the baker may set it: what to do instead
  const Compound* compound = nullptr;
};

struct BlobSchema {
  BlobLayout layout;
  const Compound* compound = nullptr;
};

// Immutable. Moving it invalidates nothing that it handed out, and copies share it.
class Schemas {
 public:
  // Reads `paths` and what they include. Nothing if there was an error.
  static std::optional<Schemas> read(std::span<const std::string> paths, Inputs& inputs, Diagnostics& diagnostics);

  // Sorted by layout.id, which is the order of an archetype's components.
  std::span<const ComponentSchema> components() const;

  // Sorted by the hash of their names.
  std::span<const BlobSchema> blobs() const;

  // By full name, or by short name unless two namespaces share it, or by a former name. Null if there is none. Fast.
  const ComponentSchema* find_component(std::string_view name) const;

  // By the present, full name alone, or its hash. Null if there is none.
  const ComponentSchema* component_with_id(std::uint64_t id) const;
  const BlobSchema* blob_with_name(std::string_view full_name) const;

  // For suggestions: every full name, and every short one that is not shared.
  std::span<const std::string_view> component_names() const;

  // Of a Definition's or an Attribute's place.
  Location locate(std::uint32_t place) const;

  // Differs between any two that differ in more than comments and white space.
  ContentHash fingerprint() const;

  const NameIndex& component_index() const;
  const NameIndex& blob_index() const;
  const SchemaModel& model() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace kiln::baker

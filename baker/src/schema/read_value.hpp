// Turns the JSON that people write for a component into its bytes.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "kiln/field_types.hpp"
#include "kiln/function_ref.hpp"
#include "schema/schemas.hpp"
#include "source/diagnostics.hpp"
#include "source/json.hpp"

namespace kiln::baker {

struct Member;

// Gives the values of fields that name something. `text` is always a non-empty JSON string.
class References {
 public:
  virtual ~References() = default;
  virtual Entity entity(JsonValue text) = 0;
  virtual Link link(JsonValue text) = 0;
  virtual Asset asset(JsonValue text, std::string_view type) = 0;  // `type`: the full name in (asset), or empty
  virtual Name name(JsonValue text) = 0;
};

// The component that a key names. Warns of another letter case; reports an unknown or ambiguous name and gives null.
const ComponentSchema* component_named(const Schemas& schemas, JsonValue key, Diagnostics& diagnostics);

const BlobSchema* blob_named(const Schemas& schemas, JsonValue name, Diagnostics& diagnostics);

// Writes the fields that `object` gives over `value`, which has the layout's size, and leaves the others. Passes over
// "$enabled", which is the caller's. Allocates nothing unless it has something to report.
void read_fields(JsonValue object, const ComponentSchema& component, std::span<std::byte> value, References& references,
                 Diagnostics& diagnostics);

// The same for one field of a table or struct; `value` holds all of a fixed array, or else one value.
void read_member(JsonValue json, const Compound& owner, const Member& member, std::span<std::byte> value,
                 References& references, Diagnostics& diagnostics);

// One of a table's or struct's fields, as an object gives it.
struct GivenField {
  std::uint32_t member = 0;
  bool euler = false;
  JsonValue key;
  JsonValue value;
};

// Reports the keys that are no field, and a field that is given under two.
void for_each_field(JsonValue object, const Compound& compound, Diagnostics& diagnostics,
                    FunctionRef<void(const GivenField&)> visit);

// `value` is that of the field alone.
void read_field(const GivenField& field, const Compound& owner, std::span<std::byte> value, References& references,
                Diagnostics& diagnostics);

}  // namespace kiln::baker

#include "source/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

#include "kiln/baker/spelling.hpp"
#include "source/documents.hpp"
#include "source/inputs.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

constexpr LimitKey kLimitKeys[] = {
    {"json_nesting", &Limits::json_nesting, "How deep arrays and objects nest, in Kiln's files and in glTF."},
    {"prefab_nesting", &Limits::prefab_nesting, "How deep prefabs nest."},
    {"prefab_entities", &Limits::prefab_entities, "The entities in a prefab, with its instances expanded."},
    {"prefab_mib", &Limits::prefab_mib, "The MiB that a prefab's instances expand to."},
    {"layer_entities", &Limits::layer_entities, "The entities in a scene or layer file, with its instances expanded."},
    {"layer_mib", &Limits::layer_mib, "The MiB that the instances of a scene or layer file expand to."},
    {"former_ids", &Limits::former_ids, "An entity's former ids, with those from renamed instances above it."},
    {"model_mib", &Limits::model_mib, "The MiB that any model may unpack to."},
    {"model_ratio", &Limits::model_ratio, "How many times its buffers' size a model may unpack to besides.", 0},
    {"image_side", &Limits::image_side, "An image's width or height in pixels."},
    {"image_mib", &Limits::image_mib, "The MiB that any image may decode to, at 4 bytes a pixel."},
    {"image_ratio", &Limits::image_ratio, "How many times its file's size an image may decode to besides.", 0},
    {"schema_files", &Limits::schema_files, "How many .fbs files there are."},
    {"schema_mib", &Limits::schema_mib, "The MiB of all .fbs files together."},
    {"schema_declarations", &Limits::schema_declarations, "The declarations in all .fbs files together."},
};
static_assert(std::size(kLimitKeys) * sizeof(std::uint64_t) == sizeof(Limits));

void read_limit(JsonMember written, Limits& limits, Diagnostics& diagnostics) {
  const LimitKey* const key = std::ranges::find(kLimitKeys, written.key.text(), &LimitKey::name);
  if (key == std::end(kLimitKeys)) {
    std::vector<std::string_view> names;
    std::ranges::transform(kLimitKeys, std::back_inserter(names), &LimitKey::name);
    return report_unknown_key(written.key, "\"limits\"", names, diagnostics);
  }
  Diagnostics unreadable;
  const std::optional<std::uint64_t> value = read_uint64(written.value, unreadable);
  const std::uint64_t highest = kHighestLimits.*key->limit;
  if (value && *value >= key->lowest && *value <= highest) {
    limits.*key->limit = *value;
  } else {
    diagnostics.error(written.value.location(), fmt::format("{} must be a whole number from {} to {}",
                                                            in_quotes(key->name), key->lowest, highest));
  }
}

}  // namespace

std::string Limits::advice(Member limit) const {
  const std::string_view name = std::ranges::find(kLimitKeys, limit, &LimitKey::limit)->name;
  if (this->*limit == kHighestLimits.*limit) return fmt::format(R"(; "{}" cannot be raised further)", name);
  return fmt::format(R"(; raise "{}" under "limits" in {})", name, kProjectFile);
}

Limits Limits::for_imports() const {
  return {.json_nesting = json_nesting,
          .model_mib = model_mib,
          .model_ratio = model_ratio,
          .image_side = image_side,
          .image_mib = image_mib,
          .image_ratio = image_ratio};
}

bool Limits::is_sound() const {
  return std::ranges::all_of(kLimitKeys, [&](const LimitKey& key) {
    return this->*key.limit >= key.lowest && this->*key.limit <= kHighestLimits.*key.limit;
  });
}

std::span<const LimitKey> limit_keys() {
  return kLimitKeys;
}

Limits read_limits(Inputs& inputs, Diagnostics& diagnostics) {
  Limits limits;
  const std::optional<JsonDocument> document = peek_at_project_file(inputs);
  const std::optional<JsonValue> object = document ? document->root().find("limits") : std::nullopt;
  if (!object || !expect(*object, JsonKind::Object, "\"limits\"", diagnostics)) return limits;
  for (const JsonMember written : object->members()) read_limit(written, limits, diagnostics);
  return limits;
}

}  // namespace kiln::baker

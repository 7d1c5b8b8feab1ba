#include "resolve/written_components.hpp"

#include <fmt/core.h>
#include <algorithm>
#include "schema/model.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {

void check_override_key(JsonValue key, Diagnostics& diagnostics) {
  static constexpr std::string_view kKeys[] = {"$enabled", "$from", "$static"};
  if (std::ranges::count(kKeys, key.text()) == 0) report_unknown_key(key, "an override", kKeys, diagnostics);
}

void refuse_derived(const ComponentSchema& component, JsonValue key, Diagnostics& diagnostics) {
  diagnostics.error(key.location(),
                    fmt::format("the baker derives {}; {}", short_name(component.layout.name), *component.derived));
}

std::optional<bool> read_enabled(const ComponentSchema& component, JsonValue value, Diagnostics& diagnostics) {
  if (component.layout.enableable) return read_bool(value, diagnostics);
  diagnostics.error(value.location(), fmt::format("\"$enabled\" needs {} to be declared (enableable)",
                                                  short_name(component.layout.name)));
  return std::nullopt;
}

WrittenBuffer::WrittenBuffer(JsonValue value) : elements(value.find("$elements")), enabled(value.find("$enabled")) {
  const bool is_wrapped = (elements || enabled) && value.members().size() == (elements && enabled ? 2U : 1U);
  if (is_wrapped) return;
  elements = value;
  enabled.reset();
}

bool read_elements(const ComponentSchema& buffer, JsonValue list, std::vector<std::byte>& bytes, References& references,
                   Diagnostics& diagnostics) {
  const ComponentLayout& layout = buffer.layout;
  if (list.kind() != JsonKind::Array) {
    report_kind(list, JsonKind::Array, fmt::format("{}, a buffer,", short_name(layout.name)), diagnostics);
    return false;
  }
  const auto defaults = std::as_bytes(layout.defaults);
  bytes.clear();
  for (const JsonValue element : list.elements()) {
    if (!expect(element, JsonKind::Object, "an element of a buffer", diagnostics)) continue;
    bytes.insert(bytes.end(), defaults.begin(), defaults.end());
    read_fields(element, buffer, std::span(bytes).last(layout.size), references, diagnostics);
    if (const std::optional<JsonValue> enabled = element.find("$enabled")) {
      diagnostics.error(enabled->location(), "one element of a buffer cannot be disabled");
    }
  }
  return true;
}

}  // namespace kiln::baker

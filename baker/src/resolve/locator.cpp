#include "resolve/locator.hpp"

#include "source/documents.hpp"

namespace kiln::baker {
namespace {

// The first string with that text. Limits::json_nesting bounds the recursion.
std::optional<JsonValue> find_text(JsonValue value, std::string_view text) {
  if (value.kind() == JsonKind::String && value.text() == text) return value;
  for (const JsonValue element : value.elements()) {
    if (const std::optional<JsonValue> found = find_text(element, text)) return found;
  }
  for (const JsonMember member : value.members()) {
    if (const std::optional<JsonValue> found = find_text(member.value, text)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::optional<JsonDocument> read_again(const std::string& path, Inputs& inputs) {
  Diagnostics reported_before;
  std::optional<SourceText> source = read_source(path, inputs, reported_before);
  return source ? JsonDocument::parse(*std::move(source), reported_before, kHighestLimits) : std::nullopt;
}

Locator::Locator(Inputs& inputs) : read_([&inputs](const std::string& path) { return read_again(path, inputs); }) {}

Location Locator::locate(const std::string& path, std::uint32_t value) {
  if (value == kNone) return {.file = path};
  const std::optional<JsonDocument>& document = source(path);
  return document ? document->locate(value) : Location{.file = path};
}

Location Locator::locate(const Resolved& entities, const Reference& reference) {
  if (reference.origin.value != kNone || reference.scene.empty()) return locate(entities, reference.origin);
  const std::optional<JsonDocument>& project = source(std::string(kProjectFile));
  const auto text = project ? find_text(project->root(), reference.scene + '#' + reference.id) : std::nullopt;
  return text ? text->location() : locate(entities, reference.origin);
}

const std::optional<JsonDocument>& Locator::source(const std::string& path) {
  const auto [entry, is_new] = sources_.try_emplace(path);
  if (is_new) entry->second = read_(path);
  return entry->second;
}

}  // namespace kiln::baker

#include "import/gltf_report.hpp"

#include <algorithm>
#include <utility>

namespace kiln::baker {
namespace {

std::string with_place(std::string_view place, std::string_view message) {
  return place.empty() ? std::string(message) : std::string(place).append(": ").append(message);
}

}  // namespace

GltfReport::GltfReport(SourceText json, bool hides_lines, Diagnostics& diagnostics, const Limits& limits)
    : json_(std::move(json)), hides_lines_(hides_lines), limits_(limits), diagnostics_(diagnostics) {}

void GltfReport::error(std::string_view place, std::string_view message) {
  failed_ = true;
  diagnostics_.error(locate(place), with_place(place, message));
}

void GltfReport::warning(std::string_view place, std::string_view message) {
  diagnostics_.warning(locate(place), with_place(place, message));
}

void GltfReport::warning_once(std::string_view place, std::string_view message) {
  if (warned_.emplace(message).second) warning(place, message);
}

void GltfReport::syntax_error() {
  Diagnostics found;
  JsonDocument::parse(json_, found, limits_);
  add_errors_in_text(std::move(found));
}

void GltfReport::error_at(std::uint32_t offset, std::string_view message) {
  Diagnostics found;
  found.error(json_.locate(offset), std::string(message));
  add_errors_in_text(std::move(found));
}

void GltfReport::add_errors_in_text(Diagnostics found) {
  failed_ = true;
  if (!hides_lines_) {
    diagnostics_.merge(std::move(found));
    return;
  }
  for (const Diagnostic& fault : found.all()) {
    diagnostics_.error({.file = json_.path()}, with_place("in the model's JSON", fault.message));
  }
}

// Where the place does not exist, as for a missing key, this gives the nearest one around it.
Location GltfReport::locate(std::string_view place) {
  if (hides_lines_ || place.empty()) return {.file = json_.path()};
  if (!std::exchange(parsed_, true)) {
    Diagnostics ignored;
    document_ = JsonDocument::parse(json_, ignored, limits_);
  }
  if (!document_) return {.file = json_.path()};

  JsonValue value = document_->root();
  for (std::size_t start = 0; start < place.size(); start = place.find_first_not_of(".[]", start)) {
    const std::size_t end = std::min(place.find_first_of(".[]", start), place.size());
    const std::optional<JsonValue> child = child_of(value, place.substr(start, end - start));
    if (!child) break;
    value = *child;
    start = end;
  }
  return value.location();
}

// Indexed once, so that a report on each of many elements is not quadratic.
std::optional<JsonValue> GltfReport::child_of(JsonValue parent, std::string_view key) {
  const auto [entry, is_new] = children_.try_emplace(parent.offset());
  auto& children = entry->second;
  if (is_new) {
    for (const JsonValue element : parent.elements()) children.emplace(std::to_string(children.size()), element);
    for (const JsonMember member : parent.members())
      children.insert_or_assign(std::string(member.key.text()), member.value);
  }
  const auto child = children.find(key);
  return child == children.end() ? std::nullopt : std::optional(child->second);
}

}  // namespace kiln::baker

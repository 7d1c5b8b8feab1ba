#include "source/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/blocks.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/baker/spelling.hpp"
#include "source/json_syntax.hpp"

namespace kiln::baker {
namespace {

void report_repeated_keys(JsonTape& tape, Diagnostics& diagnostics) {
  std::ranges::sort(tape.repeated, {}, &RepeatedKey::repeat);
  for (const RepeatedKey key : tape.repeated) {
    const JsonValue first(&tape, &tape.nodes[key.first]);
    const JsonValue repeat(&tape, &tape.nodes[key.repeat]);
    diagnostics.error(repeat.location(), fmt::format("the key {} is repeated", in_quotes(repeat.text())),
                      {{first.location(), "it first appears here"}});
  }
}

// The nesting limit bounds the recursion.
void write_compactly(JsonValue value, JsonWriter& json) {
  if (value.kind() == JsonKind::Object) {
    json.begin_object();
    for (const JsonMember& member : sorted_members(value)) write_compactly(member.value, json.key(member.key.text()));
    json.end_object();
  } else if (value.kind() == JsonKind::Array) {
    json.begin_array();
    for (const JsonValue element : value.elements()) write_compactly(element, json);
    json.end_array();
  } else if (value.kind() == JsonKind::String) {
    json.string(value.text());
  } else {
    json.raw(value.text());
  }
}

}  // namespace

std::string to_compact_json(JsonValue value) {
  std::string text;
  JsonWriter json(text);
  write_compactly(value, json);
  return text;
}

BulkArray<JsonMember> JsonValue::list_members() const {
  BulkArray<JsonMember> list;
  const auto wide = tape_->wide_objects.find(number());
  if (wide == tape_->wide_objects.end()) {
    for (const JsonMember member : members()) list.push_back(member);
    return list;
  }
  const BulkArray<std::uint32_t>& keys = wide->second;
  list.extend(keys.size());
  for_each_index(keys.size(), kItemsPerBlock, [&](std::size_t index) {
    const JsonNode* const key = &tape_->nodes[keys[index]];
    list[index] = {{tape_, key}, {tape_, key + 1}};
  });
  return list;
}

std::vector<JsonMember> sorted_members(JsonValue object) {
  std::vector<JsonMember> members(object.members().begin(), object.members().end());
  std::ranges::stable_sort(members, {}, [](const JsonMember& member) { return member.key.text(); });
  return members;
}

std::string_view describe(JsonKind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"null",     "a boolean", "a number",
                                                      "a string", "an array",  "an object"};
  return kNames[static_cast<std::size_t>(kind)];
}

Location JsonDocument::locate(std::uint32_t number) const {
  if (number >= tape_->nodes.size()) return {.file = tape_->source.path()};
  return tape_->source.locate(tape_->nodes[number].offset());
}

std::optional<JsonValue> JsonValue::find_last(std::string_view key) const {
  std::optional<JsonValue> found;
  for (const JsonMember member : members()) {
    if (same_text(member.key.text(), key)) found = member.value;
  }
  return found;
}

std::optional<JsonDocument> JsonDocument::parse(SourceText source, Diagnostics& diagnostics, const Limits& limits) {
  auto tape = std::make_shared<JsonTape>(std::move(source), limits.json_nesting);
  const TapeResult result = build_tape(*tape);
  if (result == TapeResult::Built) {
    report_repeated_keys(*tape, diagnostics);
    return JsonDocument(std::move(tape));
  }
  if (result == TapeResult::BadSyntax) {
    report_syntax_error(tape->source, limits, diagnostics);
  } else {
    diagnostics.error({.file = tape->source.path()},
                      fmt::format("the file is too large: it must fit in memory, and the limit is {} values, "
                                  "or bytes in one value",
                                  JsonNode::kLargestExtent));
  }
  return std::nullopt;
}

}  // namespace kiln::baker

#include "resolve/extras_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "kiln/baker/json_writer.hpp"
#include "schema/model.hpp"
#include "schema/name_index.hpp"
#include "source/json_syntax.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

bool holds_json(JsonValue value) {
  const std::size_t first = value.text().find_first_not_of(" \t\r\n");
  return value.kind() == JsonKind::String && first != std::string_view::npos &&
         (value.text()[first] == '{' || value.text()[first] == '[');
}

bool is_structured(JsonValue value) {
  return value.kind() == JsonKind::Object || value.kind() == JsonKind::Array || holds_json(value);
}

// Older versions of Blender have no booleans.
std::optional<bool> as_switch(JsonValue value) {
  const std::string_view text = value.text();
  if (text == "true" || text == "True" || text == "1" || text == "1.0") return true;
  if (text == "false" || text == "False" || text == "0" || text == "0.0") return false;
  return std::nullopt;
}

bool is_built_in(const ComponentSchema& component) {
  return scope_of(component.layout.name) == "kiln";
}

const Member* member_named(const Compound* compound, std::string_view name) {
  if (compound == nullptr) return nullptr;
  std::optional<std::size_t> key = std::ranges::find(compound->key_names, name) - compound->key_names.begin();
  if (key == compound->keys.size()) key = find_respelled(name, compound->key_names);
  return key ? &compound->members[compound->keys[*key].member] : nullptr;
}

// Whether an extra that names a component can be meant for it: it must name one of its fields, or none at all.
// `parsed` is the JSON that its value holds, if any.
bool could_fit(const ComponentSchema& component, std::string_view path, JsonValue value,
               const std::optional<JsonDocument>& parsed) {
  const auto is_field = [&](std::string_view name) { return member_named(component.compound, name) != nullptr; };
  if (!path.empty()) return is_field(path.substr(0, path.find('.')));
  if (parsed) value = parsed->root();
  if (value.kind() == JsonKind::Object) {
    const JsonRange<JsonMember> fields = value.members();
    return fields.empty() ||
           std::any_of(fields.begin(), fields.end(), [&](JsonMember field) { return is_field(field.key.text()); });
  }
  if (value.kind() == JsonKind::Array) return false;
  return value.kind() == JsonKind::Null || value.kind() == JsonKind::Bool || value.text().empty() ||
         (component.layout.size == 0 && as_switch(value));
}

bool takes_text(const Member& member) {
  return member.count == 0 && (member.kind == FieldKind::Text || is_reference(member.kind));
}

}  // namespace

ExtrasReader::ExtrasReader(const Vocabulary& vocabulary, const Limits& limits, ComponentReader& components,
                           Diagnostics& diagnostics)
    : vocabulary_(vocabulary), limits_(limits), components_(components), diagnostics_(diagnostics) {
  for (const std::string_view name : vocabulary.schemas.component_names()) {
    const ComponentSchema* component = vocabulary.schemas.find_component(name);
    if (!component->derived && component != &vocabulary.extras) names_.push_back(name);
  }
}

void ExtrasReader::read(JsonValue extras, EntityDraft& draft, Placing& placing) {
  texts_.clear();
  const std::optional<JsonDocument> parsed = json_in(extras);
  const JsonValue object = parsed ? parsed->root() : extras;
  if (object.kind() == JsonKind::Object) {
    read_members(object, draft, placing);
  } else {
    keep_as_text("", extras);
  }
  components_.complete(draft, placing);
  if (!texts_.empty()) draft.assign(vocabulary_.extras, std::as_bytes(std::span(texts_)));
}

std::optional<JsonDocument> ExtrasReader::parse_in_place_of(JsonValue where, std::string_view json) {
  return JsonDocument::parse(SourceText::standing_for(json, where.location()), diagnostics_, limits_);
}

// A string that only starts like JSON is text, and no fault. One that is past the limit may well hold components.
std::optional<JsonDocument> ExtrasReader::json_in(JsonValue value) {
  if (!holds_json(value)) return std::nullopt;
  const SourceText text = SourceText::standing_for(value.text(), value.location());
  Diagnostics faults;
  std::optional<JsonDocument> document = JsonDocument::parse(text, faults, limits_);
  if (!document && nests_too_deeply(text, limits_)) diagnostics_.merge(std::move(faults));
  return document;
}

// Sorted, so that their order in the file is of no account. A flat field wins over its whole component.
void ExtrasReader::read_members(JsonValue object, EntityDraft& draft, Placing& placing) {
  const std::vector<JsonMember> extras = sorted_members(object);
  std::vector<std::pair<Meaning, JsonMember>> flat;
  for (const JsonMember& extra : extras) {
    const std::string_view key = extra.key.text();
    if (key == "kiln_id") continue;
    if (key == "$static" || key == "$enabled") {
      const std::optional<bool> setting = as_switch(extra.value);
      (key == "$static" ? placing.is_static : placing.enabled) =
          setting ? setting : read_bool(extra.value, diagnostics_);
      continue;
    }
    const Meaning meaning = meaning_of(extra);
    if (meaning.component == nullptr) {
      warn_if_near(extra.key);
      keep_as_text(key, extra.value);
    } else if (&extra != extras.data() && (&extra - 1)->key.text() == key) {
      diagnostics_.error(extra.key.location(), fmt::format("the key {} is repeated", in_quotes(key)));
    } else if (is_built_in(*meaning.component) &&
               !could_fit(*meaning.component, meaning.path, extra.value,
                          meaning.path.empty() ? json_in(extra.value) : std::nullopt)) {
      diagnostics_.warning(extra.key.location(), fmt::format("{} does not fit the component {}, so it is kept as text",
                                                             in_quotes(key), meaning.component->compound->name));
      keep_as_text(key, extra.value);
    } else if (meaning.path.empty()) {
      read_whole(*meaning.component, extra, draft);
    } else {
      flat.emplace_back(meaning, extra);
    }
  }
  for (const auto& [meaning, extra] : flat) read_flat(meaning, extra, draft);
}

ExtrasReader::Meaning ExtrasReader::meaning_of(JsonMember extra) {
  const std::string_view key = extra.key.text();
  if (const ComponentSchema* whole = find_component(key, is_structured(extra.value), extra.key)) return {whole};
  std::size_t dot = key.size();
  for (std::uint32_t depth = 0; depth <= kMaxStructNesting; ++depth) {
    dot = key.substr(0, dot).rfind('.');
    if (dot == std::string_view::npos || dot + 1 == key.size()) break;
    if (const ComponentSchema* owner = find_component(key.substr(0, dot), true, extra.key))
      return {owner, key.substr(dot + 1)};
  }
  return {};
}

// Other tools write keys like "camera" for their own ends, so a built-in component must be spelled exactly.
const ComponentSchema* ExtrasReader::find_component(std::string_view name, bool may_be_respelled, JsonValue key) {
  const Schemas& schemas = vocabulary_.schemas;
  if (const ComponentSchema* exact = schemas.find_component(name)) {
    return exact->derived || exact == &vocabulary_.extras ? nullptr : exact;
  }
  const std::optional<std::size_t> respelled = may_be_respelled ? find_respelled(name, names_) : std::nullopt;
  const ComponentSchema* component = respelled ? schemas.find_component(names_[*respelled]) : nullptr;
  if (component == nullptr || is_built_in(*component)) return nullptr;
  diagnostics_.warning(key.location(),
                       fmt::format("{} is taken as {}", in_quotes(name), in_quotes(names_[*respelled])));
  return component;
}

void ExtrasReader::read_whole(const ComponentSchema& component, JsonMember extra, EntityDraft& draft) {
  const auto [key, value] = extra;
  const bool is_empty = value.kind() == JsonKind::String && value.text().empty();
  const bool is_switch = component.layout.size == 0 || value.kind() == JsonKind::Bool;
  if (holds_json(value)) {
    merge_text(component, value.text(), extra, draft);
  } else if (is_structured(value) || value.kind() == JsonKind::Null) {
    components_.merge_component(component, extra, draft);
  } else if (is_empty || (is_switch && as_switch(value))) {
    const bool is_buffer = component.layout.storage == Storage::Buffer;
    if (as_switch(value).value_or(true)) merge_text(component, is_buffer ? "[]" : "{}", extra, draft);
  } else {
    const std::string one_field =
        component.layout.fields.empty() || component.layout.storage == Storage::Buffer
            ? ""
            : fmt::format(", or set one field, as in \"{}.{}\"", key.text(), component.layout.fields[0].name);
    diagnostics_.error(value.location(), fmt::format("{} is a component: give it as JSON{}", key.text(), one_field));
  }
}

void ExtrasReader::read_flat(const Meaning& meaning, JsonMember extra, EntityDraft& draft) {
  std::string text;
  JsonWriter json(text);
  const Compound* compound = meaning.component->compound;
  const Member* member = nullptr;
  std::size_t depth = 0;
  for (std::size_t start = 0; start <= meaning.path.size(); ++depth) {
    const std::string_view name = meaning.path.substr(start, meaning.path.find('.', start) - start);
    json.begin_object().key(name);
    member = member_named(compound, name);
    compound = member != nullptr ? member->compound : nullptr;
    start += name.size() + 1;
  }

  const bool takes_bool = meaning.path == "$enabled" || (member != nullptr && member->kind == FieldKind::Boolean);
  if (const std::optional<bool> setting = takes_bool ? as_switch(extra.value) : std::nullopt) {
    json.boolean(*setting);
  } else if (holds_json(extra.value) && (member == nullptr || !takes_text(*member))) {
    const std::optional<JsonDocument> inner = parse_in_place_of(extra.value, extra.value.text());
    if (!inner) return;
    json.raw(to_compact_json(inner->root()));
  } else {
    json.raw(to_compact_json(extra.value));
  }
  while (depth-- > 0) json.end_object();
  merge_text(*meaning.component, text, extra, draft);
}

void ExtrasReader::merge_text(const ComponentSchema& component, std::string_view json, JsonMember extra,
                              EntityDraft& draft) {
  const std::optional<JsonDocument> document = parse_in_place_of(extra.key, json);
  if (document) components_.merge_component(component, {extra.key, document->root()}, draft);
}

void ExtrasReader::keep_as_text(std::string_view key, JsonValue value) {
  const std::string text = value.kind() == JsonKind::String ? std::string(value.text()) : to_compact_json(value);
  texts_.push_back({components_.add_name(key, value), components_.add_name(text, value)});
}

// Once for each key. A slip seldom changes the first letter, and "height" is no slip for "Light".
void ExtrasReader::warn_if_near(JsonValue key) {
  if (plain_keys_.contains(key.text())) return;
  plain_keys_.emplace(key.text());
  static constexpr std::string_view kOwnKeys[] = {"$enabled", "$static", "kiln_id"};
  const std::string own = suggestion(key.text(), kOwnKeys);
  if (key.text().starts_with('$') ||
      (!own.empty() && find_respelled(key.text().substr(0, 4), std::array{std::string_view("kiln")}))) {
    return diagnostics_.warning(key.location(), fmt::format("{} is kept as text{}", in_quotes(key.text()), own));
  }
  for (const std::string_view name : {key.text(), key.text().substr(0, key.text().rfind('.'))}) {
    const std::optional<std::size_t> nearest = find_nearest(name, names_);
    const bool is_shared = vocabulary_.schemas.component_index().is_shared(name);
    if (!is_shared && (!nearest || std::tolower(name[0] & 0x7F) != std::tolower(names_[*nearest][0]))) continue;
    diagnostics_.warning(key.location(), fmt::format("{} is kept as text; {}", in_quotes(key.text()),
                                                     is_shared ? *vocabulary_.schemas.component_index().explain(name)
                                                               : fmt::format("did you mean the component {}?",
                                                                             in_quotes(names_[*nearest]))));
    return;
  }
}

}  // namespace kiln::baker

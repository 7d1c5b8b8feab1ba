#include "resolve/import_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "resolve/documents.hpp"
#include "schema/read_leaf.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

constexpr std::uint64_t kMostLods = 8;

NodePatterns to_patterns(JsonValue nodes) {
  NodePatterns patterns;
  for (const JsonMember& pattern : sorted_members(nodes)) {
    if (pattern.key.text().find_first_of("*?") != std::string_view::npos) {
      patterns.globs.push_back(pattern);
    } else {
      patterns.names.emplace(pattern.key.text(), pattern);
    }
  }
  return patterns;
}

class RuleReader {
 public:
  RuleReader(Inputs& inputs, Diagnostics& diagnostics) : inputs_(inputs), diagnostics_(diagnostics) {}

  ImportRule read(JsonValue object) {
    ImportRule rule;
    if (!object.find("match")) diagnostics_.error(object.location(), "an import rule needs a \"match\"");
    for (const JsonMember member : object.members()) read_key(member, rule);
    return rule;
  }

 private:
  void read_key(JsonMember member, ImportRule& rule) {
    static constexpr std::string_view kKeys[] = {"components", "expose_joints", "lods",  "match",
                                                 "nodes",      "quantize",      "scale", "textures"};
    const auto [key, value] = member;
    const std::string_view name = key.text();
    if (name == "match") {
      for (const JsonValue pattern : read_strings(value, "\"match\"", diagnostics_)) read_match(pattern, rule);
    } else if (name == "scale") {
      rule.scale = read_scale(value);
    } else if (name == "textures") {
      rule.keeps_textures = read_textures(member);
    } else if (name == "components") {
      if (expect(value, JsonKind::Object, "\"components\"", diagnostics_)) rule.components = value;
    } else if (name == "nodes") {
      if (check_nodes(value)) rule.nodes = to_patterns(value);
    } else if (name == "lods") {
      const std::uint64_t lods = read_uint64(value, diagnostics_).value_or(0);
      if (lods > kMostLods) diagnostics_.error(value.location(), fmt::format("\"lods\" is at most {}", kMostLods));
      warn_if_asked(key, lods != 0);
    } else if (name == "quantize") {
      warn_if_asked(key, read_bool(value, diagnostics_).value_or(false));
    } else if (name == "expose_joints") {
      read_strings(value, "\"expose_joints\"", diagnostics_);
      warn_if_asked(key, true);
    } else {
      report_unknown_key(key, "an import rule", kKeys, diagnostics_);
    }
  }

  void read_match(JsonValue pattern, ImportRule& rule) {
    std::optional<std::string> normal = read_glob(pattern, diagnostics_);
    if (!normal) return;
    if (*normal != "**" && glob(inputs_, *normal).empty()) {
      const FoundFile found = find_file(inputs_, "", *normal);
      const bool is_folder = !inputs_.list(*normal).empty();
      diagnostics_.warning(pattern.location(),
                           !found.path.empty() ? found.problem
                                               : fmt::format("no file matches {}{}", in_quotes(*normal),
                                                             is_folder ? "; for all in the folder, add \"/**\"" : ""));
      if (!found.path.empty()) normal = found.path;
    }
    rule.globs.push_back(*std::move(normal));
  }

  std::optional<float> read_scale(JsonValue value) {
    const std::optional<float> scale = read_float(value, diagnostics_);
    if (!scale || *scale > 0) return scale;
    diagnostics_.error(value.location(), "\"scale\" must be greater than zero");
    return std::nullopt;
  }

  std::optional<bool> read_textures(JsonMember member) {
    static constexpr std::string_view kFormats[] = {"none", "source", "rgba8", "bc", "astc"};
    const std::optional<std::string_view> text = read_string(member.value, diagnostics_);
    if (!text) return std::nullopt;
    std::optional<std::size_t> format = std::ranges::find(kFormats, *text) - std::begin(kFormats);
    if (format == std::size(kFormats)) format = accept_respelled(member.value, kFormats, diagnostics_);
    if (!format) {
      diagnostics_.error(member.value.location(), fmt::format("\"textures\" cannot be {}{}", in_quotes(*text),
                                                              suggest_or_list(*text, kFormats)));
      return std::nullopt;
    }
    warn_if_asked(member.key, *format > 1);
    return *format != 0;
  }

  bool check_nodes(JsonValue nodes) {
    const std::size_t errors = diagnostics_.error_count();
    expect(nodes, JsonKind::Object, "\"nodes\"", diagnostics_);
    for (const auto [pattern, components] : nodes.members()) {
      expect(components, JsonKind::Object, "what a rule gives to nodes", diagnostics_);
      if (const std::optional<JsonValue> from = components.find("$from")) {
        diagnostics_.error(from->location(), "an import rule cannot replace a node; do it in a prefab");
      }
    }
    return diagnostics_.error_count() == errors;
  }

  void warn_if_asked(JsonValue key, bool is_asked) {
    if (!is_asked) return;
    diagnostics_.warning(key.location(),
                         fmt::format("this version of Kiln bakes as if {} were not set", in_quotes(key.text())));
  }

  Inputs& inputs_;
  Diagnostics& diagnostics_;
};

// What a field names depends on the model.
class UncheckedReferences final : public References {
  Entity entity(JsonValue /*text*/) override { return {}; }
  Link link(JsonValue /*text*/) override { return {}; }
  Asset asset(JsonValue /*text*/, std::string_view /*type*/) override { return {}; }
  Name name(JsonValue /*text*/) override { return {}; }
};

void check_given(JsonValue components, const Schemas& schemas, Diagnostics& diagnostics) {
  UncheckedReferences references;
  for (const auto [key, value] : components.members()) {
    const ComponentSchema* component =
        key.text().starts_with('$') ? nullptr : component_named(schemas, key, diagnostics);
    if (component == nullptr || component->layout.storage == Storage::Buffer || value.kind() == JsonKind::Null)
      continue;
    std::vector<std::byte> scratch(component->layout.size);
    read_fields(value, *component, scratch, references, diagnostics);
  }
}

}  // namespace

void check_components(const ImportRule& rule, const Schemas& schemas, Diagnostics& diagnostics) {
  if (rule.components) check_given(*rule.components, schemas, diagnostics);
  for (const JsonMember& glob : rule.nodes.globs) check_given(glob.value, schemas, diagnostics);
  for (const auto& [name, node] : rule.nodes.names) check_given(node.value, schemas, diagnostics);
}

std::vector<JsonMember> NodePatterns::matching(std::string_view id, std::string_view name) const {
  std::vector<JsonMember> found;
  for (const JsonMember& glob : globs) {
    if (matches_glob(glob.key.text(), id) || matches_glob(glob.key.text(), name)) found.push_back(glob);
  }
  if (const auto by_name = names.find(name); name != id && by_name != names.end()) found.push_back(by_name->second);
  if (const auto by_id = names.find(id); by_id != names.end()) found.push_back(by_id->second);
  return found;
}

bool ImportRule::matches(std::string_view path) const {
  return std::ranges::any_of(globs, [&](std::string_view glob) {
    // Most rules are turned away by their first few bytes, which is much the quicker test.
    for (std::size_t at = 0; at < glob.size() && glob[at] != '*' && glob[at] != '?'; ++at) {
      if (at == path.size() || path[at] != glob[at]) return false;
    }
    return matches_glob(glob, path);
  });
}

std::vector<ImportRule> read_import_rules(JsonValue list, Inputs& inputs, Diagnostics& diagnostics) {
  expect(list, JsonKind::Array, "\"import\"", diagnostics);
  RuleReader reader(inputs, diagnostics);
  std::vector<ImportRule> rules;
  for (const JsonValue rule : list.elements()) {
    if (expect(rule, JsonKind::Object, "an import rule", diagnostics)) rules.push_back(reader.read(rule));
  }
  return rules;
}

ImportSettings settings_for(std::string_view path, std::span<const ImportRule> rules) {
  ImportSettings settings;
  for (const ImportRule& rule : rules) {
    if (!rule.matches(path)) continue;
    settings.cook.scale = rule.scale.value_or(settings.cook.scale);
    settings.cook.keeps_textures = rule.keeps_textures.value_or(settings.cook.keeps_textures);
    if (rule.components || !rule.nodes.empty()) settings.with_components.push_back(&rule);
  }
  return settings;
}

}  // namespace kiln::baker

#include "resolve/import_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "resolve/written_components.hpp"
#include "schema/read_leaf.hpp"
#include "source/documents.hpp"
#include "source/import_choices.hpp"
#include "source/json_values.hpp"
#include "source/paths.hpp"

namespace kiln::baker {
namespace {

NodePatterns to_patterns(JsonValue nodes) {
  NodePatterns patterns;
  for (const JsonMember& pattern : sorted_members(nodes)) {
    if (is_glob(pattern.key.text())) {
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
    static constexpr std::string_view kKeys[] = {"components",       "expose_joints", "lods",     "match",
                                                 "max_texture_size", "nodes",         "quantize", "scale",
                                                 "tangents",         "texture_use",   "textures"};
    const auto [key, value] = member;
    const std::string_view name = key.text();
    if (name == "match") {
      for (const JsonValue pattern : read_strings(value, "\"match\"", diagnostics_)) read_match(pattern, rule);
    } else if (name == "scale") {
      rule.scale = read_scale(value);
    } else if (name == "textures") {
      rule.textures = read_choice<TextureStorage>(member, choices_of_import_key(name));
    } else if (name == "texture_use") {
      rule.texture_use = read_choice<TextureUse>(member, choices_of_import_key(name));
    } else if (name == "max_texture_size") {
      rule.max_texture_size = read_count(member, kLargestMaxTextureSize);
    } else if (name == "components") {
      if (expect(value, JsonKind::Object, "\"components\"", diagnostics_)) rule.components = value;
    } else if (name == "nodes") {
      if (check_nodes(value)) rule.nodes = to_patterns(value);
    } else if (name == "lods") {
      rule.lods = read_count(member, kMostLods);
    } else if (name == "quantize") {
      rule.quantize = read_bool(value, diagnostics_);
    } else if (name == "tangents") {
      rule.tangents = read_bool(value, diagnostics_);
    } else if (name == "expose_joints") {
      rule.expose_joints = read_strings(value, "\"expose_joints\"", diagnostics_);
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

  std::optional<std::uint32_t> read_count(JsonMember member, std::uint32_t most) {
    const std::optional<std::uint64_t> count = read_uint64(member.value, diagnostics_);
    if (!count) return std::nullopt;
    if (*count <= most) return static_cast<std::uint32_t>(*count);
    diagnostics_.error(member.value.location(), fmt::format("{} is at most {}", in_quotes(member.key.text()), most));
    return std::nullopt;
  }

  template <class Choice>
  std::optional<Choice> read_choice(JsonMember member, std::span<const std::string_view> names) {
    const std::optional<std::string_view> text = read_string(member.value, diagnostics_);
    if (!text) return std::nullopt;
    std::optional<std::size_t> choice = std::ranges::find(names, *text) - names.begin();
    if (choice == names.size()) choice = accept_respelled(member.value, names, diagnostics_);
    if (choice) return static_cast<Choice>(*choice);
    diagnostics_.error(member.value.location(), fmt::format("{} cannot be {}{}", in_quotes(member.key.text()),
                                                            in_quotes(*text), suggest_or_list(*text, names)));
    return std::nullopt;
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

void check_value(const ComponentSchema& component, JsonValue value, Diagnostics& diagnostics) {
  UncheckedReferences references;
  std::vector<std::byte> scratch(component.layout.size);
  std::optional<JsonValue> enabled = value.find("$enabled");
  if (component.layout.storage == Storage::Buffer) {
    const WrittenBuffer written(value);
    if (written.elements) read_elements(component, *written.elements, scratch, references, diagnostics);
    enabled = written.enabled;
  } else {
    read_fields(value, component, scratch, references, diagnostics);
  }
  if (enabled) read_enabled(component, *enabled, diagnostics);
}

void check_given(JsonValue components, bool is_override, const Schemas& schemas, Diagnostics& diagnostics) {
  for (const auto [key, value] : components.members()) {
    if (is_override && key.text().starts_with('$')) {
      check_override_key(key, diagnostics);
      if (key.text() == "$static" || key.text() == "$enabled") read_bool(value, diagnostics);
      continue;
    }
    const ComponentSchema* component = component_named(schemas, key, diagnostics);
    if (component == nullptr) continue;
    if (component->derived) {
      refuse_derived(*component, key, diagnostics);
    } else if (value.kind() != JsonKind::Null) {
      check_value(*component, value, diagnostics);
    }
  }
}

}  // namespace

std::span<const std::string_view> choices_of_import_key(std::string_view key) {
  if (key == "textures") return kTextureStorageNames;
  if (key == "texture_use") return kTextureUseNames;
  return {};
}

void check_components(const ImportRule& rule, const Schemas& schemas, Diagnostics& diagnostics) {
  if (rule.components) check_given(*rule.components, false, schemas, diagnostics);
  for (const JsonMember& glob : rule.nodes.globs) check_given(glob.value, true, schemas, diagnostics);
  for (const auto& [name, node] : rule.nodes.names) check_given(node.value, true, schemas, diagnostics);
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
    auto& [mesh, textures, exposed_joints] = settings.cook;
    mesh = {rule.scale.value_or(mesh.scale), rule.lods.value_or(mesh.lods), rule.quantize.value_or(mesh.quantize),
            rule.tangents.value_or(mesh.tangents)};
    textures = {rule.textures.value_or(textures.storage), rule.max_texture_size.value_or(textures.max_size),
                rule.texture_use.value_or(textures.use)};
    if (rule.expose_joints) {
      exposed_joints.emplace();
      for (const JsonValue glob : *rule.expose_joints) exposed_joints->emplace_back(glob.text());
    }
    if (rule.components || !rule.nodes.empty() || rule.expose_joints) settings.node_rules.push_back(&rule);
  }
  // A joint that a rule names needs an entity to hold what it is given.
  for (const ImportRule* rule : settings.cook.exposed_joints ? settings.node_rules : NodeRules()) {
    for (const auto& [name, given] : rule->nodes.names) settings.cook.exposed_joints->emplace_back(name);
  }
  return settings;
}

}  // namespace kiln::baker

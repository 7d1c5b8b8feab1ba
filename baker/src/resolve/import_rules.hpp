// The "import" rules of kiln.json: how the models and images that a glob matches are baked.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cook/cooked_model.hpp"
#include "schema/schemas.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// A rule's "nodes". Each value is an object.
struct NodePatterns {
  std::vector<JsonMember> globs;  // sorted
  std::map<std::string_view, JsonMember> names;

  // Those that match, in the order in which they apply: a name wins over a glob, and an id over a name.
  std::vector<JsonMember> matching(std::string_view id, std::string_view name) const;
  bool empty() const { return globs.empty() && names.empty(); }
};

// Points into its document.
struct ImportRule {
  std::vector<std::string> globs;
  std::optional<float> scale;
  std::optional<std::uint32_t> lods;
  std::optional<bool> quantize;
  std::optional<bool> tangents;
  std::optional<TextureStorage> textures;
  std::optional<std::uint32_t> max_texture_size;
  std::optional<TextureUse> texture_use;
  std::optional<std::vector<JsonValue>> expose_joints;
  std::optional<JsonValue> components;
  NodePatterns nodes;

  bool matches(std::string_view path) const;
};

std::vector<ImportRule> read_import_rules(JsonValue list, Inputs& inputs, Diagnostics& diagnostics);

// Reports unknown components and fields, and bad values, whether or not a model that it matches is baked.
void check_components(const ImportRule& rule, const Schemas& schemas, Diagnostics& diagnostics);

// Those that give components or name nodes, in order.
using NodeRules = std::vector<const ImportRule*>;

// What the rules come to for one file.
struct ImportSettings {
  CookSettings cook;
  NodeRules node_rules;
};

ImportSettings settings_for(std::string_view path, std::span<const ImportRule> rules);

// The words that a rule's key takes, in the order of their enum. Empty if it takes something else.
std::span<const std::string_view> choices_of_import_key(std::string_view key);

}  // namespace kiln::baker

#include "schema/json_schema/file_schemas.hpp"

#include <fmt/format.h>

#include <utility>

#include <span>
#include "format/json_files.hpp"
#include "schema/json_schema/component_schemas.hpp"
#include "schema/json_schema/field_schemas.hpp"
#include "schema/json_schema/keywords.hpp"
#include "schema/json_schema/number_schemas.hpp"
#include "schema/json_schema/type_names.hpp"
#include "source/import_choices.hpp"
#include "source/limits.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kStaticMeaning = "Drops Transform and Parent, and keeps the world transform.";
constexpr std::string_view kEnabledMeaning = "false bakes an entity that queries skip.";

JsonTree flag_key(std::string_view description) {
  return described(of_type("boolean"), description);
}

JsonTree strings_key(std::string_view description) {
  return described(list_of(of_type("string")), description);
}

JsonTree string_or_list_key(std::string_view description) {
  return described(of_type(JsonTree::array({"string", "array"})).set("items", of_type("string")), description);
}

JsonTree positive_key(Definitions& definitions, std::string_view description) {
  return described(extending(number_schema(FieldKind::Double, definitions)).set("exclusiveMinimum", 0), description);
}

JsonTree section_name_key(std::string_view description) {
  return described(matching("^[^@]+$", "This name cannot be empty or contain \"@\"."), description);
}

JsonTree from_key(std::string_view verb) {
  return described(of_type("string"),
                   fmt::format("{} a prefab, a model, or one node of a model (kit.glb#Door). The path counts from the "
                               "project's folder.",
                               verb));
}

JsonTree needs(std::string_view key, std::string_view other) {
  return JsonTree::object({{key, JsonTree::array({other})}});
}

// The keys that every file has.
JsonTree file_keys() {
  constexpr int kVersion = format::kJsonVersion;
  const JsonTree version = JsonTree::object({{"type", JsonTree::array({"integer", "string"})},
                                             {"minimum", kVersion},
                                             {"maximum", kVersion},
                                             {"pattern", fmt::format(R"(^{}(\.0+)?$)", kVersion)},
                                             {"default", kVersion}});
  return JsonTree::object({{"$schema", described(of_type("string"), "This file's JSON Schema. The baker ignores it.")},
                           {"kiln", described(version, "The format's version.")}});
}

void close_file(JsonTree keys, JsonTree& root, JsonTree required = JsonTree::array({"kiln"})) {
  root.set("type", "object").set("required", std::move(required));
  root.set("properties", std::move(keys)).set("additionalProperties", false);
}

JsonTree components_key(const Schemas& schemas, Definitions& definitions) {
  return definitions.refer("kiln-components", [&] {
    return described(components_schema(schemas, definitions),
                     "Merged field by field over what the prefab or model has. null removes a component.");
  });
}

// One that can neither replace its entity nor remove it.
JsonTree change_schema(const Schemas& schemas, Definitions& definitions) {
  return definitions.refer("kiln-change", [&] {
    return components_schema(schemas, definitions, "object",
                             {{"$enabled", flag_key(kEnabledMeaning)}, {"$static", flag_key(kStaticMeaning)}});
  });
}

JsonTree overrides_key(const Schemas& schemas, Definitions& definitions) {
  const JsonTree override = definitions.refer("kiln-override", [&] {
    return components_schema(schemas, definitions, JsonTree::array({"object", "null"}),
                             {{"$enabled", flag_key(kEnabledMeaning)},
                              {"$from", from_key("Replaces this entity with")},
                              {"$static", flag_key(kStaticMeaning)}});
  });
  return described(map_of(override).set("properties", JsonTree::object({{".", change_schema(schemas, definitions)}})),
                   "Changes the entities that \"from\" brings, by relative id. null removes one with its descendants.");
}

// The keys that a prefab's root shares with every other entity.
void add_entity_keys(const Schemas& schemas, Definitions& definitions, JsonTree& keys) {
  keys.set("from", from_key("Places"));
  keys.set("components", components_key(schemas, definitions));
  keys.set("overrides", overrides_key(schemas, definitions));
  keys.set("enabled", flag_key(kEnabledMeaning));
  keys.set("static", flag_key(kStaticMeaning));
  keys.set("only", string_or_list_key("The targets that have this entity."));
}

JsonTree entity_schema(const Schemas& schemas, Definitions& definitions, bool in_prefab) {
  JsonTree keys = JsonTree::object({});
  add_entity_keys(schemas, definitions, keys);
  keys.set("parent", described(of_type(JsonTree::array({"string", "null"})),
                               "The id of the parent, which may be inside an instance: gate/Door."));
  keys.set("renamed_from", string_or_list_key("This entity's former ids."));
  if (!in_prefab) keys.set("section", section_name_key("On a root: picks its section by hand."));
  return closed_object(std::move(keys)).set("dependencies", needs("overrides", "from"));
}

JsonTree entities_key(const Schemas& schemas, Definitions& definitions, bool in_prefab) {
  JsonTree schema = map_of(
      definitions.refer("kiln-entity", [&, in_prefab] { return entity_schema(schemas, definitions, in_prefab); }));
  schema.set("propertyNames", matching(R"(^(?!\.$)[^/]+$)", "An id cannot be empty or \".\", or contain \"/\"."));
  return described(std::move(schema), in_prefab ? "The root's children, by id." : "The entities, by id.");
}

// The keys that scenes and layers share.
JsonTree layer_keys(const Schemas& schemas, Definitions& definitions) {
  JsonTree keys = file_keys();
  keys.set("cell_size",
           positive_key(definitions, "Sorts roots into sections by position: the side of a cell in metres."));
  keys.set("static", flag_key("Makes every entity static that does not say otherwise."));
  keys.set("entities", entities_key(schemas, definitions, false));
  return keys;
}

JsonTree one_word_of(std::span<const std::string_view> words) {
  JsonTree list = JsonTree::array({});
  for (const std::string_view word : words) list.add(word);
  return JsonTree::object({{"enum", std::move(list)}});
}

JsonTree import_rule(const Schemas& schemas, Definitions& definitions) {
  const JsonTree lods =
      extending(number_schema(FieldKind::UInt8, definitions)).set("maximum", int{kMostLods}).set("default", 0);
  const JsonTree textures = one_word_of(kTextureStorageNames).set("default", "source");
  const JsonTree side =
      extending(number_schema(FieldKind::UInt16, definitions)).set("maximum", int{kLargestMaxTextureSize});
  const JsonTree use = one_word_of(kTextureUseNames).set("default", "color");
  JsonTree keys = JsonTree::object({});
  keys.set("match", string_or_list_key("Globs for the files that this rule is for."));
  keys.set("scale", positive_key(definitions, "Scales the model."));
  keys.set("components", components_key(schemas, definitions));
  keys.set("nodes",
           described(map_of(change_schema(schemas, definitions)), "Overrides for the nodes that a glob matches."));
  keys.set("lods", described(lods, "How many simplified levels of detail each mesh gets."));
  keys.set("quantize", flag_key("Stores vertices in fewer bits.").set("default", false));
  keys.set("tangents", flag_key("Gives meshes tangents even where no material needs them.").set("default", false));
  keys.set("textures", described(textures, "How images are stored."));
  keys.set("max_texture_size", described(side, "The longest side that an image keeps; 0 for no limit."));
  keys.set("texture_use", described(use, "What an image holds, if a field names it and not a material."));
  keys.set("expose_joints", string_or_list_key("The joints that become entities."));
  return closed_object(std::move(keys)).set("required", JsonTree::array({"match"}));
}

JsonTree import_key(const Schemas& schemas, Definitions& definitions) {
  return described(list_of(definitions.refer("kiln-import-rule", [&] { return import_rule(schemas, definitions); })),
                   "How models and images are imported. Later rules win, setting by setting.");
}

JsonTree limits_key(Definitions& definitions) {
  const auto number = [](std::uint64_t value) { return JsonTree::literal(std::to_string(value)); };
  JsonTree keys = JsonTree::object({});
  for (const LimitKey& key : limit_keys()) {
    JsonTree value = extending(number_schema(FieldKind::UInt32, definitions));
    value.set("minimum", number(key.lowest)).set("maximum", number(kHighestLimits.*key.limit));
    keys.set(key.name, described(value.set("default", number(kDefaultLimits.*key.limit)), key.meaning));
  }
  return described(closed_object(std::move(keys)), "How much a file may ask for before it is refused.");
}

// A pattern and not an "enum", whose names an editor would offer.
JsonTree one_of_names(std::span<const std::string_view> names) {
  std::string pattern;
  for (const char c : fmt::format("^({})$", fmt::join(names, "|"))) pattern.append(c == '.' ? "\\" : "") += c;
  return JsonTree::object({{"type", "string"}, {"pattern", pattern}});
}

JsonTree for_blob_types(std::span<const std::string_view> names, std::string_view key, JsonTree schema) {
  const JsonTree condition = JsonTree::object(
      {{"required", JsonTree::array({"type"})}, {"properties", JsonTree::object({{"type", one_of_names(names)}})}});
  return JsonTree::object(
      {{"if", condition}, {"then", JsonTree::object({{"properties", JsonTree::object({{key, std::move(schema)}})}})}});
}

JsonTree blob_type_key(const NameIndex& blobs, std::span<const TypeNames> types) {
  JsonTree offered = JsonTree::array({});
  JsonTree docs = JsonTree::array({});
  std::vector<std::string_view> others;
  for (const TypeNames& names : types) {
    offered.add(names.usual());
    docs.add(doc_text(*blobs.compounds()[names.position]));
    others.insert(others.end(), names.all.begin() + 1, names.all.end());
  }
  const JsonTree usual = JsonTree::object({{"enum", std::move(offered)}, {"enumDescriptions", std::move(docs)}});
  return described(JsonTree::object({{"anyOf", JsonTree::array({usual, one_of_names(others)})}}),
                   "A table that a schema marks (blob).");
}

}  // namespace

void describe_scene_file(const Schemas& schemas, Definitions& definitions, JsonTree& root) {
  JsonTree keys = layer_keys(schemas, definitions);
  keys.set("include", strings_key("The scene's layers: paths and globs, from the project's folder."));
  keys.set("relative_cells", flag_key("Bakes positions relative to their cell, so that far ones stay precise."));
  close_file(std::move(keys), root);
}

void describe_layer_file(const Schemas& schemas, Definitions& definitions, JsonTree& root) {
  JsonTree keys = layer_keys(schemas, definitions);
  keys.set("group", section_name_key("Puts this layer's entities in sections of their own, such as 3,-1@night."));
  close_file(std::move(keys), root);
  root.set("dependencies", needs("cell_size", "group"));
}

void describe_prefab_file(const Schemas& schemas, Definitions& definitions, JsonTree& root) {
  JsonTree keys = file_keys();
  add_entity_keys(schemas, definitions, keys);
  keys.set("entities", entities_key(schemas, definitions, true));
  close_file(std::move(keys), root);
  root.set("dependencies", needs("overrides", "from"));
}

void describe_blob_file(const Schemas& schemas, Definitions& definitions, JsonTree& root) {
  const NameIndex& blobs = schemas.blob_index();
  const std::vector<TypeNames> types = names_of_types(blobs);
  JsonTree keys = file_keys();
  keys.set("type", blob_type_key(blobs, types));
  keys.set("value", described(of_type("object"), "The fields of the table that \"type\" names."));
  close_file(std::move(keys), root, JsonTree::array({"kiln", "type", "value"}));

  JsonTree cases = JsonTree::array({});
  for (const TypeNames& names : types) {
    cases.add(for_blob_types(names.all, "value", compound_schema(*blobs.compounds()[names.position], definitions)));
    if (names.former().empty()) continue;
    cases.add(for_blob_types(names.former(), "type", renamed(JsonTree::object({}), names.usual())));
  }
  root.set("allOf", std::move(cases));
}

void describe_project_file(const Schemas& schemas, Definitions& definitions, JsonTree& root) {
  const JsonTree target = closed_object(JsonTree::object({{"import", import_key(schemas, definitions)}}));
  JsonTree keys = file_keys();
  keys.set("schemas", strings_key("The .fbs files to read: paths and globs. By default, all."));
  keys.set("bake", strings_key("What to bake: paths and globs, of models too. By default, every scene and prefab."));
  keys.set("import", import_key(schemas, definitions));
  keys.set("targets", described(map_of(target), "What `kiln bake --target NAME` adds, by name."));
  keys.set("bakers", string_or_list_key("The custom bakers that a bake must have."));
  keys.set("limits", limits_key(definitions));
  keys.set("moved", described(map_of(of_type("string")), "The new path of each file that has moved, by its old one."));
  close_file(std::move(keys), root);
}

}  // namespace kiln::baker

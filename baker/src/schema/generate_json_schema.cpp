#include "schema/generate_json_schema.hpp"

#include "schema/json_schema/file_schemas.hpp"

namespace kiln::baker {
namespace {

struct JsonSchemaFile {
  const char* path;
  const char* title;
  void (*describe)(const Schemas&, Definitions&, JsonTree&);
};

constexpr JsonSchemaFile kJsonSchemaFiles[] = {
    {"blob.schema.json", "Kiln blob", describe_blob_file},
    {"kiln.schema.json", "Kiln project", describe_project_file},
    {"layer.schema.json", "Kiln layer", describe_layer_file},
    {"prefab.schema.json", "Kiln prefab", describe_prefab_file},
    {"scene.schema.json", "Kiln scene", describe_scene_file},
};

}  // namespace

std::vector<GeneratedFile> generate_json_schema(const Schemas& schemas) {
  std::vector<GeneratedFile> files;
  for (const JsonSchemaFile& file : kJsonSchemaFiles) {
    JsonTree root = JsonTree::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                                      {"$comment", "Written by `kiln generate`. Do not edit."},
                                      {"title", file.title},
                                      {"allowComments", true},
                                      {"allowTrailingCommas", true}});
    Definitions definitions;
    file.describe(schemas, definitions, root);
    root.set("definitions", definitions.finish());
    files.push_back({file.path, root.to_text()});
  }
  return files;
}

}  // namespace kiln::baker

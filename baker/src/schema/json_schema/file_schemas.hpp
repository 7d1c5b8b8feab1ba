// JSON Schema for the keys of Kiln's own files. A key that resolve/ learns belongs here too.
#pragma once

#include "schema/json_schema/definitions.hpp"
#include "schema/schemas.hpp"

namespace kiln::baker {

// Each adds to `root` what a file of its kind may hold.
void describe_scene_file(const Schemas& schemas, Definitions& definitions, JsonTree& root);
void describe_layer_file(const Schemas& schemas, Definitions& definitions, JsonTree& root);
void describe_prefab_file(const Schemas& schemas, Definitions& definitions, JsonTree& root);
void describe_blob_file(const Schemas& schemas, Definitions& definitions, JsonTree& root);
void describe_project_file(const Schemas& schemas, Definitions& definitions, JsonTree& root);

}  // namespace kiln::baker

// The strings in a file that name something else. The schemas say which those are, so a kiln.Name is never taken for
// the id that it happens to spell.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/function_ref.hpp"
#include "schema/schemas.hpp"
#include "vcs/loose_json.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs::rewrite {

enum class Naming : std::uint8_t {
  Misspelling,  // of a component, field, enum value, blob type or setting; `detail` is the right spelling
  Address,      // a file from the root, perhaps with a #part
  Listed,       // a path or a glob in "include", "bake" or "schemas"
  Match,        // a path or a glob in an import rule
  Moved,        // either side of an entry of "moved"
  Id,           // a "parent" or a kiln.Entity
  Link,         // an id, perhaps after its scene
  OverrideKey,  // `detail` is the id of the instance; empty for a prefab's root
  Uri,          // of a model's buffer or image
  JsonSchema,   // "$schema"
  Unknown,      // any string in a component, field or blob that the schemas lack
};

struct Mention {
  Naming naming;
  JsonValue string;
  std::string_view detail = {};

  std::string_view text() const { return string.text(); }
};

// What a mention should say instead, if anything.
using Reword = FunctionRef<std::optional<std::string>(const Mention&)>;

// `path` is that of an authoring file or a model, and `root` its JSON. Without `schemas`, all components are unknown.
std::vector<TextEdit> reword_mentions(std::string_view path, JsonValue root, const Schemas* schemas, Reword reword);

// Those of the project and of all its targets.
std::vector<JsonValue> import_rules_in(JsonValue project);

}  // namespace kiln::baker::vcs::rewrite

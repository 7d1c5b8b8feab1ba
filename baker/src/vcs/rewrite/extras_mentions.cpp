#include "vcs/rewrite/extras_mentions.hpp"

#include "kiln/baker/spelling.hpp"

namespace kiln::baker::vcs::rewrite {
namespace {

// A built-in component must be spelled exactly.
const Compound* component_of_extra(std::string_view name, const Schemas& schemas) {
  if (const ComponentSchema* exact = schemas.find_component(name)) return exact->derived ? nullptr : exact->compound;
  const std::optional<std::size_t> position = find_respelled(name, schemas.component_names());
  const Compound* compound =
      position ? schemas.find_component(schemas.component_names()[*position])->compound : nullptr;
  return compound != nullptr && compound->scope != "kiln" ? compound : nullptr;
}

void walk_whole_extra(JsonValue value, const Compound& compound, ValueWalker& walker) {
  if (!walker.inside_string(value, [&](JsonValue json, ValueWalker& inner) { inner.fields(json, compound); }))
    walker.fields(value, compound);
}

// `path` is what follows the component in "Health.limits.most".
void walk_flat_extra(std::string_view path, JsonValue value, const Compound* compound, ValueWalker& walker) {
  if (path == "$elements") return walk_whole_extra(value, *compound, walker);
  const Member* member = nullptr;
  for (std::size_t start = 0; start <= path.size();) {
    const std::string_view name = path.substr(start, path.find('.', start) - start);
    const std::optional<std::size_t> key = compound != nullptr ? key_named(*compound, name) : std::nullopt;
    if (!key) return;
    member = &compound->members[compound->keys[*key].member];
    compound = member->compound;
    start += name.size() + 1;
  }
  const bool takes_text = member->count == 0 && member->compound == nullptr;
  if (takes_text ||
      !walker.inside_string(value, [&](JsonValue json, ValueWalker& inner) { inner.field(json, *member); }))
    walker.field(value, *member);
}

void walk_extra(JsonMember extra, ValueWalker& walker) {
  const std::string_view key = extra.key.text();
  if (const Compound* whole = component_of_extra(key, *walker.schemas()))
    return walk_whole_extra(extra.value, *whole, walker);
  std::size_t dot = key.size();
  for (std::uint32_t depth = 0; depth <= kMaxStructNesting; ++depth) {
    dot = key.substr(0, dot).rfind('.');
    if (dot == std::string_view::npos) return;
    if (const Compound* owner = component_of_extra(key.substr(0, dot), *walker.schemas()))
      return walk_flat_extra(key.substr(dot + 1), extra.value, owner, walker);
  }
}

}  // namespace

void walk_extras(JsonValue extras, ValueWalker& walker) {
  const auto walk_object = [](JsonValue object, ValueWalker& inner) {
    for (const JsonMember extra : object.members()) walk_extra(extra, inner);
  };
  if (walker.schemas() != nullptr && !walker.inside_string(extras, walk_object)) walk_object(extras, walker);
}

}  // namespace kiln::baker::vcs::rewrite

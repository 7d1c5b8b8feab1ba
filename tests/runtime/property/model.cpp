#include "model.hpp"

#include <algorithm>
#include <array>

namespace kiln::test {
namespace {

bool is_tie(const Kind* kind) {
  return kind == kinds().parent || kind == kinds().linked_to;
}

bool meets(const Record& record, const Kind* kind, Filter::Condition condition) {
  switch (condition.asked) {
    case Asked::Without:
      return !record.has_enabled(kind);
    case Asked::Disabled:
      return record.has(kind) && !record.has_enabled(kind);
    case Asked::Present:
      return record.has(kind);
    case Asked::Where:
      return record.has(kind) && record.components.at(kind).value[0].number == condition.shared_number;
    default:
      return record.has_enabled(kind);
  }
}

bool passes(const Record& record, const Filter& filter, const Kind* parameter) {
  bool sees_disabled = filter.include_disabled || parameter == kinds().disabled;
  bool needs_parameter = parameter != nullptr;
  for (const auto& [kind, condition] : filter.conditions) {
    if (!meets(record, kind, condition)) return false;
    if (kind == kinds().disabled) sees_disabled = true;
    if (kind == parameter && condition.asked != Asked::Without) needs_parameter = false;
  }
  const auto has_enabled = [&](const Kind* kind) { return record.has_enabled(kind); };
  return (sees_disabled || !record.has(kinds().disabled)) && (!needs_parameter || has_enabled(parameter)) &&
         (!filter.any_of || std::ranges::any_of(kinds().any_of, has_enabled)) &&
         (!filter.section || record.section == filter.section) &&
         (!filter.instance || record.instance == filter.instance);
}

}  // namespace

Query Filter::to_query() const {
  Query query;
  for (const auto& [kind, condition] : conditions) kind->ask(query, condition.asked, condition.shared_number);
  if (any_of) kinds().ask_any_of(query);
  if (include_disabled) query.include_disabled();
  if (section) query.in_section(*section);
  if (instance) query.in(*instance);
  return query;
}

std::string Filter::to_text() const {
  constexpr std::array kWays = {"with", "without", "with_disabled", "with_present", "changed", "where"};
  std::string text = "Query()";
  for (const auto& [kind, condition] : conditions) {
    const std::string value = condition.asked == Asked::Where ? std::to_string(condition.shared_number) : "";
    text += fmt::format(".{}<{}>({})", kWays.at(static_cast<std::size_t>(condition.asked)), kind->layout->name, value);
  }
  if (any_of) text += ".with_any<...>()";
  if (include_disabled) text += ".include_disabled()";
  if (section) text += fmt::format(".in_section({})", *section);
  if (instance) text += fmt::format(".in({})", instance->id);
  return text;
}

void Model::create(Entity entity, const Shape& shape, const std::vector<Elements>& values) {
  insert(entity, {});
  for (std::size_t part = 0; part < values.size(); ++part) set(entity, shape.kinds[part], values[part]);
}

bool Model::destroy(Entity entity) {
  if (!records_.contains(entity)) return false;
  for (const Entity member : family_of(entity)) destroy_alone(member);
  return true;
}

void Model::unload(Instance instance) {
  std::set<Entity> loaded;
  for (const auto& [entity, record] : records_) {
    if (record.instance == instance) loaded.insert(entity);
  }
  for (auto& [entity, record] : records_) {
    if (loaded.contains(record.target(kinds().parent)))
      record.has(kinds().transform) ? reparent(entity, {}) : remove(entity, kinds().parent);
    if (loaded.contains(record.target(kinds().linked_to))) remove(entity, kinds().linked_to);
  }
  for (const Entity entity : loaded) destroy_alone(entity);
}

bool Model::add(Entity entity, const Kind* kind) {
  return find(entity, kind) != nullptr || set(entity, kind, kind->defaults);
}

bool Model::set(Entity entity, const Kind* kind, const Elements& value) {
  if (!records_.contains(entity)) return false;
  Record& record = records_.at(entity);
  if (is_destroyed(entity) && !record.has(kind)) return false;
  if (is_tie(kind) && value[0].target == Entity()) {
    record.components.erase(kind);
    return true;
  }
  if (is_tie(kind) && !may_tie(entity, kind, value[0].target)) return false;
  record.components[kind].value = value;
  if (kind == kinds().transform) record.components[kinds().world_transform].value = kinds().world_transform->defaults;
  return true;
}

bool Model::remove(Entity entity, const Kind* kind) {
  if (find(entity, kind) == nullptr) return false;
  records_.at(entity).components.erase(kind);
  if (is_destroyed(entity)) destroy_alone(entity);
  return true;
}

// One that has only a WorldTransform needs a Transform to follow its new parent.
bool Model::reparent(Entity child, Entity parent) {
  if (!records_.contains(child)) return false;
  const Entity before = records_.at(child).target(kinds().parent);
  if (!set(child, kinds().parent, {{.target = parent}})) return false;
  if (parent != before && find(child, kinds().world_transform) != nullptr) add(child, kinds().transform);
  return true;
}

bool Model::set_enabled(Entity entity, bool enabled) {
  if (!records_.contains(entity)) return false;
  for (const Entity member : family_of(entity))
    enabled ? remove(member, kinds().disabled) : add(member, kinds().disabled);
  return true;
}

Held* Model::find(Entity entity, const Kind* kind) {
  const auto record = records_.find(entity);
  return record != records_.end() && record->second.has(kind) ? &record->second.components.at(kind) : nullptr;
}

std::vector<Entity> Model::matches(const Filter& filter, const Kind* parameter) const {
  std::vector<Entity> entities;
  for (const auto& [entity, record] : records_) {
    if (passes(record, filter, parameter)) entities.push_back(entity);
  }
  return entities;
}

void Model::rename(const std::map<Entity, Entity>& names) {
  for (const auto& [stand_in, real] : names) {
    if (records_.contains(stand_in)) insert(real, records_.extract(stand_in).mapped());
  }
  for (auto& [entity, record] : records_) {
    for (auto& [kind, held] : record.components) {
      for (Element& element : held.value) {
        if (names.contains(element.target)) element.target = names.at(element.target);
      }
    }
  }
}

bool Model::may_tie(Entity entity, const Kind* kind, Entity target) const {
  if (target == entity || !records_.contains(target) || is_destroyed(target)) return false;
  for (Entity above = target; kind == kinds().parent && above != Entity(); above = records_.at(above).target(kind)) {
    if (above == entity) return false;
  }
  return true;
}

std::set<Entity> Model::family_of(Entity entity) const {
  std::set<Entity> family = {entity};
  for (std::size_t before = 0; before != family.size();) {
    before = family.size();
    for (const auto& [other, record] : records_) {
      if (family.contains(record.target(kinds().parent)) || family.contains(record.target(kinds().linked_to)))
        family.insert(other);
    }
  }
  return family;
}

void Model::destroy_alone(Entity entity) {
  auto& components = records_.at(entity).components;
  std::erase_if(components, [](const auto& component) { return !component.first->layout->cleanup; });
  if (components.empty()) {
    records_.erase(entity);
  } else {
    components[kinds().destroyed].value = kinds().destroyed->defaults;
    records_.at(entity) = {.components = components};
  }
}

}  // namespace kiln::test

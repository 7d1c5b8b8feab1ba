#include "comparison.hpp"

#include <algorithm>

#include "kiln/components.hpp"

namespace kiln::test {
namespace {

void compare_components(const World& world, Entity entity, const Record& record) {
  for (const Kind* kind : kinds().all) {
    const std::optional<Elements> value = kind->get(world, entity);
    ASSERT_EQ(value.has_value(), record.has(kind)) << "whether " << entity << " has " << kind->layout->name;
    if (!value) continue;
    ASSERT_EQ(*value, record.components.at(kind).value) << kind->layout->name << " of " << entity;
    ASSERT_EQ(kind->enabled(world, entity), record.has_enabled(kind)) << kind->layout->name << " of " << entity;
  }
}

void compare_identity(const World& world, Entity entity, const Record& record) {
  ASSERT_EQ(world.id_of(entity), record.id) << entity;
  ASSERT_EQ(world.section_of(entity), record.section) << entity;
  if (record.id.empty()) return;
  ASSERT_EQ(record.instance ? world.find(*record.instance, record.id) : world.find(entity, record.id), entity);
}

void compare_children(World& world, const Model& model, Entity parent) {
  std::vector<Entity> children;
  world.each_child(parent, [&](Entity child) { children.push_back(child); });
  std::ranges::sort(children);
  std::vector<Entity> expected;
  for (const auto& [entity, record] : model.records()) {
    if (record.target(kinds().parent) == parent) expected.push_back(entity);
  }
  ASSERT_EQ(children, expected) << "the children of " << parent;
}

}  // namespace

void compare_entity(World& world, const Model& model, Entity entity) {
  const auto record = model.records().find(entity);
  const bool alive = record != model.records().end();
  ASSERT_EQ(world.alive(entity), alive) << "whether " << entity << " is alive";
  if (!alive) return compare_components(world, entity, {});
  compare_components(world, entity, record->second);
  if (const auto* transform = world.get<Transform>(entity)) {
    ASSERT_EQ(*transform, (Transform{.position = {transform->position.x, 0, 0}}))
        << entity << " should only move along x";
  }
  if (!model.is_destroyed(entity)) compare_identity(world, entity, record->second);
  if (entity.index % 16 == 0) compare_children(world, model, entity);  // it takes the model long
}

void compare_query(World& world, const Model& model, const Filter& filter, Query& query, const Kind* parameter) {
  SCOPED_TRACE(filter.to_text());
  std::vector<Entity> matches;
  world.each(query, [&](Entities run) {
    for (std::size_t row = 0; row < run.size(); ++row) matches.push_back(run[row]);
  });
  std::ranges::sort(matches);
  ASSERT_EQ(matches, model.matches(filter));
  ASSERT_EQ(world.count(query), matches.size());

  std::map<Entity, Elements> values;
  parameter->each(world, query, [&](Entity entity, const Elements& value) { values[entity] = value; });
  std::map<Entity, Elements> expected;
  for (const Entity entity : model.matches(filter, parameter))
    expected[entity] = model.records().at(entity).components.at(parameter).value;
  ASSERT_EQ(values, expected) << parameter->layout->name;
}

void compare_places(const World& world, const Model& model) {
  for (const Entity entity : model.matches({}, kinds().transform)) {
    const Entity parent = model.records().at(entity).target(kinds().parent);
    const auto* above = world.get<WorldTransform>(parent);
    const float local = world.get<Transform>(entity)->position.x;
    ASSERT_EQ(world.get<WorldTransform>(entity)->position.x, local + (above != nullptr ? above->position.x : 0))
        << "the place of " << entity << ", which is at " << local << " in " << parent;
  }
}

Mirror::Mirror(const Kind* kind) : kind_(kind) {
  kind->ask(changed_, Asked::Changed, 0);
}

void Mirror::update_and_compare(World& world, const Model& model) {
  kind_->each(world, changed_, [&](Entity entity, const Elements& value) { values_[entity] = value; });
  std::map<Entity, Elements> matching;
  for (const Entity entity : model.matches({}, kind_)) {
    ASSERT_TRUE(values_.contains(entity)) << "changed<" << kind_->layout->name << "> missed the arrival of " << entity;
    ASSERT_EQ(values_.at(entity), model.records().at(entity).components.at(kind_).value)
        << "changed<" << kind_->layout->name << "> missed a change to " << entity;
    matching.insert(values_.extract(entity));
  }
  values_ = std::move(matching);
  kind_->each(world, changed_, [&](Entity entity, const Elements&) { ADD_FAILURE() << "a read changed " << entity; });
}

}  // namespace kiln::test

#include "backed_world.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::test {
namespace {

std::string sorted_and_joined(std::vector<std::string_view> words) {
  std::ranges::sort(words);
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, Backing backing) {
  return stream << (backing == Backing::Mapped ? "Mapped" : "Pooled");
}

void BackedWorld::load(std::string_view entities) {
  project.write_scene(entities);
  instance = value_of(world.load(project.bake_and_open(), kScene));
  if (GetParam() == Backing::Mapped) return;

  // A row that has left a baked chunk never returns to it.
  std::vector<Entity> all;
  world.each(Query().in(instance).include_disabled(), [&](Entity loaded) { all.push_back(loaded); });
  for (const Entity loaded : all) {
    if (!world.add<Picked>(loaded) || !world.remove<Picked>(loaded)) throw std::runtime_error("a row did not move");
  }
}

Entity BackedWorld::entity(std::string_view id) const {
  const Entity found = world.find(instance, id);
  if (!found) throw std::runtime_error("the scene has no entity " + std::string(id));
  return found;
}

std::string BackedWorld::ids(Query& query) {
  std::vector<std::string_view> found;
  world.each(query, [&](Entity match) { found.push_back(world.id_of(match).empty() ? "?" : world.id_of(match)); });
  return sorted_and_joined(found);
}

std::string BackedWorld::component_names(Entity of) const {
  std::vector<std::string_view> names;
  world.each_component(of,
                       [&](const ComponentValue& component) { names.push_back(short_name(component.layout->name)); });
  return sorted_and_joined(names);
}

void BackedWorld::TearDown() {
  EXPECT_TRUE(succeeded(world.check_invariants()));
  EXPECT_TRUE(succeeded(world.status()));
}

}  // namespace kiln::test

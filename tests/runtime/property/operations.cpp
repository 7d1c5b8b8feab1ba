#include "operations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/components.hpp"

namespace kiln::test {
namespace {

constexpr std::string_view kPrefabScene = "prefab.scene.json";
constexpr std::size_t kCrowded = 400;

bool can_switch(const Kind& kind) {
  return kind.layout->enableable;
}

bool can_append(const Kind& kind) {
  return kind.is_buffer();
}

bool can_increment(const Kind& kind) {
  return !kind.number_field.empty() && !kind.is_shared();
}

void increment_in(Held& held) {
  for (Element& element : held.value) ++element.number;
}

}  // namespace

Operations::Operations(unsigned seed) : dice_(seed) {
  project_.write(kScene, scene_.to_json());
  project_.write(kPrefabScene, prefab_blueprint_.to_json());
  content_ = project_.bake_and_open(std::array{Checksums::OnFirstUse, Checksums::OnLoad, Checksums::Trust}[seed % 3]);
  prefab_ = value_of(world_.load_prefab(*content_, kPrefabScene));
  load();
  for (KeptQuery& kept : queries_) kept = any_query();
  for (const Kind* kind : kinds().ordinary) mirrors_.emplace_back(kind);
}

void Operations::step() {
  using Operation = void (Operations::*)();
  static constexpr std::pair<int, Operation> kPercentages[] = {{55, &Operations::change_an_entity},
                                                               {15, &Operations::change_a_query},
                                                               {8, &Operations::play_commands},
                                                               {8, &Operations::increment},
                                                               {4, &Operations::spawn},
                                                               {4, &Operations::run_frame},
                                                               {4, &Operations::load},
                                                               {2, &Operations::unload}};
  int roll = dice_.below(100);
  const auto* chosen = std::ranges::find_if(kPercentages, [&](const auto& entry) { return (roll -= entry.first) < 0; });
  (this->*chosen->second)();

  ASSERT_TRUE(succeeded(world_.status()));
  ASSERT_TRUE(succeeded(world_.check_invariants()));
  ASSERT_EQ(world_.entity_count(), model_.records().size());
}

void Operations::compare_everything() {
  for (const auto& [entity, record] : model_.records()) ASSERT_NO_FATAL_FAILURE(compare_entity(world_, model_, entity));
  for (int sample = 0; sample < 30; ++sample) compare_entity(world_, model_, dice_.pick(handles_));
  for (KeptQuery& kept : queries_) compare_query(world_, model_, kept.filter, kept.query, dice_.pick(kinds().all));
  dice_.pick(queries_) = any_query();
  for (Mirror& mirror : mirrors_) {
    if (dice_.one_in(2)) mirror.update_and_compare(world_, model_);
  }
}

void Operations::empty_the_world() {
  while (!instances_.empty()) unload();
  world_.unload(prefab_);
  Query everything = Query().include_disabled();
  world_.destroy(everything);
  for (const Kind* kind : kinds().ordinary) {
    if (kind->layout->cleanup) kind->remove(world_, everything);
  }
  EXPECT_EQ(world_.entity_count(), 0);
  EXPECT_EQ(std::ranges::count_if(handles_, [&](Entity entity) { return world_.alive(entity); }), 0);
  EXPECT_TRUE(succeeded(world_.check_invariants()));
}

std::string Operations::history() const {
  return fmt::format("{}", fmt::join(history_, "\n"));
}

void Operations::change_an_entity() {
  static constexpr std::array kChanges = {
      &Operations::create, &Operations::destroy,          &Operations::add,           &Operations::set,
      &Operations::set,    &Operations::remove,           &Operations::remove,        &Operations::tie,
      &Operations::tie,    &Operations::switch_component, &Operations::switch_entity, &Operations::append};
  (this->*dice_.pick(kChanges))();
}

void Operations::create() {
  const Shape& shape = dice_.pick(kinds().shapes);
  std::vector<Elements> values(shape.kinds.size());
  std::ranges::transform(shape.kinds, values.begin(), [&](const Kind* kind) { return any_value(kind); });

  std::vector<Entity> entities(1);
  if (recording_) {
    entities[0] = stand_ins_.emplace_back(shape.record(commands_, values));
  } else {
    if (dice_.one_in(4) && model_.records().size() < kCrowded) entities.resize(2 + dice_.below(80));
    shape.create_many(world_, entities, values);
    admit(entities);
  }
  note(fmt::format("create {} of shape {}, first", entities.size(), &shape - kinds().shapes.data()), entities[0]);
  for (const Entity entity : entities) model_.create(entity, shape, values);
}

void Operations::destroy() {
  const Entity entity = any_entity();
  note("destroy", entity);
  const bool expected = model_.destroy(entity);
  if (recording_) return commands_.destroy(entity);
  EXPECT_EQ(world_.destroy(entity), expected);
}

void Operations::add() {
  const Kind* kind = any_kind();
  const Entity entity = any_entity();
  note("add", entity, kind);
  const bool expected = model_.add(entity, kind);
  if (recording_) return kind->add(commands_, entity);
  EXPECT_EQ(kind->add(world_, entity), expected);
}

void Operations::set() {
  const Kind* kind = any_kind();
  const Entity entity = dice_.one_in(2) ? any_entity() : any_holder(kind);
  const Elements value = any_value(kind);
  note("set", entity, kind);
  const bool expected = model_.set(entity, kind, value);
  if (recording_) return kind->set(commands_, entity, value);
  EXPECT_EQ(kind->set(world_, entity, value), expected);
}

void Operations::remove() {
  const Kind* kind = dice_.one_in(8) ? kinds().parent : any_kind();
  const Entity entity = any_holder(kind);
  note("remove", entity, kind);
  const bool expected = model_.remove(entity, kind);
  if (recording_) return kind->remove(commands_, entity);
  EXPECT_EQ(kind->remove(world_, entity), expected);
}

void Operations::tie() {
  const Kind* kind = dice_.one_in(3) ? kinds().linked_to : kinds().parent;
  const bool in_place = kind == kinds().parent && dice_.one_in(2);
  const Entity target = dice_.one_in(2) ? any_entity() : any_holder(kind);
  Entity entity = dice_.one_in(2) ? any_entity() : any_holder(kinds().transform);
  if (const Held* above = model_.find(target, kind); above != nullptr && dice_.one_in(4))
    entity = above->value[0].target;  // a cycle
  note(fmt::format("{} to {}.{}", in_place ? "reparent" : "tie", target.index, target.generation), entity, kind);

  const Elements value = {{.target = target}};
  const bool expected = in_place ? model_.reparent(entity, target) : model_.set(entity, kind, value);
  if (recording_) return in_place ? commands_.reparent(entity, target) : kind->set(commands_, entity, value);
  const bool done = in_place ? world_.reparent(entity, target) : kind->set(world_, entity, value);
  EXPECT_TRUE(done == expected || (model_.is_destroyed(entity) && !target)) << "it gave " << done;
}

void Operations::switch_component() {
  const Kind* kind = any_kind_that(can_switch);
  const Entity entity = any_holder(kind);
  const bool enabled = dice_.one_in(2);
  note(enabled ? "enable" : "disable", entity, kind);
  Held* held = model_.find(entity, kind);
  if (held != nullptr) held->enabled = enabled;
  if (recording_) return kind->set_enabled(commands_, entity, enabled);
  EXPECT_EQ(kind->set_enabled(world_, entity, enabled), held != nullptr);
}

void Operations::switch_entity() {
  const bool enabled = dice_.one_in(2);
  const Entity entity = enabled ? any_holder(kinds().disabled) : any_entity();
  note(enabled ? "enable" : "disable", entity);
  const bool expected = model_.set_enabled(entity, enabled);
  if (recording_) return commands_.set_enabled(entity, enabled);
  const bool done = world_.set_enabled(entity, enabled);
  EXPECT_TRUE(done == expected || model_.is_destroyed(entity)) << "it gave " << done;
}

void Operations::append() {
  const Kind* kind = any_kind_that(can_append);
  const Entity entity = any_holder(kind);
  note("append", entity, kind);
  for (const Element element : any_value(kind)) {
    if (recording_) model_.add(entity, kind);
    Held* held = model_.find(entity, kind);
    if (held != nullptr) held->value.push_back(element);
    if (recording_) {
      kind->append(commands_, entity, element);
    } else {
      EXPECT_EQ(kind->append(world_, entity, element), held != nullptr);
    }
  }
}

// The model takes each command as it is recorded. A ledger then tells what the stand-ins have become.
void Operations::play_commands() {
  recording_ = true;
  for (int count = dice_.below(12); count >= 0; --count) dice_.one_in(5) ? create() : change_an_entity();
  recording_ = false;

  const Entity ledger = world_.create(std::span<const game::Follower>());
  for (const Entity stand_in : stand_ins_) commands_.append(ledger, game::Follower{stand_in});
  const bool spawns = dice_.one_in(3);
  if (spawns) commands_.append(ledger, game::Follower{commands_.spawn(prefab_)});
  note(spawns ? "spawn and apply, with the ledger" : "apply, with the ledger", ledger);
  world_.apply(commands_);

  const auto made = world_.buffer<game::Follower>(ledger);
  ASSERT_EQ(made.size(), stand_ins_.size() + (spawns ? 1 : 0));
  std::map<Entity, Entity> names;
  for (std::size_t at = 0; at < stand_ins_.size(); ++at) {
    names[stand_ins_[at]] = made[at].entity;
    admit({&made[at].entity, 1});
  }
  model_.rename(names);
  if (spawns) admit_copy(made.back().entity);
  stand_ins_.clear();
  world_.destroy(ledger);
}

void Operations::increment() {
  const Kind* kind = any_kind_that(can_increment);
  if (dice_.one_in(2)) {
    KeptQuery& kept = dice_.pick(queries_);
    note("increment for " + kept.filter.to_text(), {}, kind);
    for (const Entity entity : model_.matches(kept.filter, kind)) increment_in(*model_.find(entity, kind));
    return kind->increment(world_, kept.query);
  }
  const Entity entity = any_holder(kind);
  note("increment", entity, kind);
  Held* held = model_.find(entity, kind);
  if (held != nullptr) increment_in(*held);
  EXPECT_EQ(kind->increment(world_, entity), held != nullptr);
}

void Operations::change_a_query() {
  KeptQuery fresh = any_query();
  KeptQuery& chosen = dice_.one_in(2) ? fresh : dice_.pick(queries_);
  Query& query = chosen.query;
  const std::vector<Entity> matches = model_.matches(chosen.filter);
  const auto about = [&](std::string_view verb, const Kind* kind) {
    note(fmt::format("{} for the {} of {}", verb, matches.size(), chosen.filter.to_text()), {}, kind);
  };
  const int roll = dice_.below(20);
  const Kind* kind = any_kind();
  if (roll >= 3 && dice_.one_in(10)) kind = dice_.one_in(2) ? kinds().parent : kinds().linked_to;
  if (roll < 3) {
    about("add", kind);
    for (const Entity entity : matches) model_.add(entity, kind);
    kind->add(world_, query);
  } else if (roll < 8) {
    const Elements value = any_value(kind);
    about("set", kind);
    for (const Entity entity : matches) model_.set(entity, kind, value);
    kind->set(world_, query, value);
  } else if (roll < 15) {
    about("remove", kind);
    for (const Entity entity : matches) model_.remove(entity, kind);
    kind->remove(world_, query);
  } else if (roll < 18) {
    kind = any_kind_that(can_switch);
    const bool enabled = dice_.one_in(2);
    about(enabled ? "enable" : "disable", kind);
    for (const Entity entity : matches) {
      if (Held* held = model_.find(entity, kind)) held->enabled = enabled;
    }
    kind->set_enabled(world_, query, enabled);
  } else {
    about("destroy", nullptr);
    for (const Entity entity : matches) model_.destroy(entity);
    world_.destroy(query);
  }
}

void Operations::spawn() {
  std::vector<Entity> roots(dice_.one_in(2) || model_.records().size() > kCrowded ? 1 : 2 + dice_.below(20));
  if (roots.size() == 1) {
    roots[0] = world_.spawn(prefab_);
  } else {
    world_.spawn(prefab_, roots);
  }
  note(fmt::format("spawn {}, first", roots.size()), roots[0]);
  for (const Entity root : roots) admit_copy(root);
}

void Operations::load() {
  if (instances_.size() == 3) unload();
  const Instance instance = instances_.emplace_back(value_of(world_.load(*content_, kScene, {.remembers = false})));
  const std::vector<Entity> loaded =
      scene_.copy_to(model_, instance, [&](std::string_view id) { return world_.find(instance, id); });
  note(fmt::format("load instance {}, with", instance.id), loaded[0]);
  admit(loaded);
}

void Operations::unload() {
  if (instances_.empty()) return;
  const Instance instance = dice_.pick(instances_);
  note(fmt::format("unload instance {}", instance.id), {});
  std::erase(instances_, instance);
  model_.unload(instance);
  world_.unload(instance);
}

// Positions are whole numbers, so their sums are exact.
void Operations::run_frame() {
  for (int count = dice_.below(6); count > 0; --count) {
    const Entity entity = any_holder(kinds().transform);
    note("move", entity);
    if (auto* transform = world_.write<Transform>(entity)) transform->position.x = static_cast<float>(dice_.below(100));
  }
  note("run a frame", {});
  ASSERT_TRUE(succeeded(schedule_.run(world_, 1)));
  compare_places(world_, model_);
}

// Mostly a live one.
Entity Operations::any_entity() {
  if (!stand_ins_.empty() && dice_.one_in(3)) return dice_.pick(stand_ins_);
  if (dice_.one_in(30)) return {};
  return model_.records().empty() || dice_.one_in(12) ? dice_.pick(handles_) : dice_.pick(model_.records()).first;
}

// Mostly one that has the component.
Entity Operations::any_holder(const Kind* kind) {
  Entity entity = any_entity();
  for (int tries = 0; tries < 8 && model_.find(entity, kind) == nullptr; ++tries) entity = any_entity();
  return entity;
}

const Kind* Operations::any_kind() {
  if (dice_.one_in(12)) return kinds().transform;
  return dice_.one_in(25) ? kinds().disabled : dice_.pick(kinds().ordinary);
}

const Kind* Operations::any_kind_that(bool (*suits)(const Kind&)) {
  const Kind* kind = dice_.pick(kinds().ordinary);
  while (!suits(*kind)) kind = dice_.pick(kinds().ordinary);
  return kind;
}

Elements Operations::any_value(const Kind* kind) {
  return dice_.value(*kind, [&] { return any_entity(); });
}

Operations::KeptQuery Operations::any_query() {
  Filter filter;
  filter.any_of = dice_.one_in(8);
  filter.include_disabled = dice_.one_in(4);
  if (dice_.one_in(6)) filter.section = std::array{"global", "yard", "cellar"}[dice_.below(3)];
  if (dice_.one_in(6) && !instances_.empty()) filter.instance = dice_.pick(instances_);

  std::set<const Kind*> named;
  if (filter.any_of) named.insert(kinds().any_of.begin(), kinds().any_of.end());
  for (int count = dice_.below(3); count > 0; --count) {
    const Kind* kind = dice_.pick(kinds().all);
    if (!named.insert(kind).second) continue;
    std::vector<Asked> ways = {Asked::With, Asked::Without, Asked::Present};
    if (kind->layout->enableable) ways.push_back(Asked::Disabled);
    if (kind->is_shared()) ways.insert(ways.end(), 3, Asked::Where);
    filter.conditions.push_back({kind, {dice_.pick(ways), dice_.below(3)}});
  }
  return {filter, filter.to_query()};
}

void Operations::admit(std::span<const Entity> entities) {
  for (const Entity entity : entities) {
    ASSERT_TRUE(entity && known_.insert(entity).second) << entity << " is not new";
    handles_.push_back(entity);
  }
}

void Operations::admit_copy(Entity root) {
  const std::vector<Entity> copy =
      prefab_blueprint_.copy_to(model_, std::nullopt, [&](std::string_view id) { return world_.find(root, id); });
  EXPECT_EQ(copy[0], root);
  admit(copy);
}

void Operations::note(std::string_view operation, Entity entity, const Kind* kind) {
  std::string line = fmt::format("{}{}", recording_ ? "record: " : "", operation);
  if (entity != Entity()) line += fmt::format(" {}.{}", entity.index, entity.generation);
  if (kind != nullptr) line += fmt::format(" {}", kind->layout->name);
  history_.push_back(std::move(line));
  if (history_.size() > 40) history_.pop_front();
}

}  // namespace kiln::test

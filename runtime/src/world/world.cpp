// A World's structural changes and searches. running.cpp runs functions, and inspection.cpp serves tools.
#include "kiln/world.hpp"

#include "base/text.hpp"
#include "query/query_run.hpp"
#include "query/singletons.hpp"
#include "world/detaching.hpp"
#include "world/traffic.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {

WorldState& state_of(World& world) {
  return *world.state_;
}

namespace {

// Tidies up when the change that it is made for has ended.
class Tidying {
 public:
  explicit Tidying(WorldState& state) : state_(state) {}
  Tidying(const Tidying&) = delete;
  ~Tidying() { state_.tidy(); }

  WorldState* operator->() const { return &state_; }

 private:
  WorldState& state_;
};

// A change to all that match counts as a run of the query, which does not see it next time.
void change_matching(WorldState& state, Query& query, FunctionRef<void(const Selection&)> change) {
  if (!state.editor.may_change()) return;
  QueryRun& run = QueryRun::of(query, state.store);
  change(Selection(*state.store, {}, QueryRun::conditions_of(query), run.last_run));
  run.last_run = state.store->begin_run();
  state.tidy();
}

}  // namespace
}  // namespace detail

using detail::Selection;
using detail::Tidying;

World::World(WorldOptions options)
    : state_(std::make_unique<detail::WorldState>(std::move(options))),
      store_(state_->store.get()),
      locator_(&locator_of(*store_)),
      checks_access_(state_->checker != nullptr) {}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::status() const {
  return store_->reporter().status();
}

void World::clear_status() {
  store_->reporter().clear();
}

Result<Instance> World::load(const Content& content, std::string_view scene, const LoadOptions& options) {
  const Tidying tidying(*state_);
  return detail::load_scene(*state_, detail::catalog_of(content), scene, options);
}

void World::unload(Instance instance) {
  detail::LoadedScene* scene = state_->scenes.loaded(instance);
  if (scene != nullptr && may_move_sections(*state_, "unload a scene")) detail::unload_scenes(*state_, {&scene, 1});
}

bool World::forget(std::string_view scene, InstanceKey key) {
  const detail::CopyName name{Name::of(scene), key};
  const detail::SceneCopy loaded = state_->scenes.copy_of(name);
  if ((loaded.scene != nullptr && loaded.batch == nullptr) || !state_->editor.may_change()) return false;
  std::unique_lock lock(state_->journal.mutex);
  const auto copy = state_->journal.copies.extract(name);
  lock.unlock();
  state_->references.abandon(name);
  if (copy.empty()) return true;
  for (const auto& [id, entry] : copy.mapped().entries) destroy(entry.detached);
  return true;
}

void World::clear() {
  if (!may_move_sections(*state_, "clear the world")) return;
  detail::unload_scenes(*state_, state_->scenes.instances(), detail::Stay::Forgotten);
  destroy(Query().include_disabled());
  state_->references.abandon_all();
  state_->restored_assets = nullptr;
  state_->publish_assets();
  const detail::Store::Pause pause(*store_, true);
  const std::lock_guard lock(state_->journal.mutex);
  state_->journal.copies.clear();
}

bool World::detach(Entity entity) {
  if (!state_->scenes.is_there(entity) || !state_->editor.may_change()) return false;
  const Tidying tidying(*state_);
  for (const Entity member : state_->editor.group_of(entity)) detach_alone(*state_, member);
  return true;
}

ListenerId World::on_section(std::function<void(const SectionEvent&)> listener) {
  state_->section_listeners.add(++state_->last_listener, std::move(listener));
  return {state_->last_listener};
}

ListenerId World::on_asset(std::function<void(const AssetEvent&)> listener) {
  state_->assets.listeners.add(++state_->last_listener, std::move(listener));
  return {state_->last_listener};
}

void World::remove_listener(ListenerId listener) {
  state_->section_listeners.remove(listener.id);
  state_->assets.listeners.remove(listener.id);
}

DVec3 World::origin() const {
  return state_->origin;
}

void World::declare(const ComponentLayout& layout) {
  if (state_->editor.may_change()) store_->declared_type(layout);
}

Result<Prefab> World::load_prefab(const Content& content, std::string_view scene) {
  if (!state_->editor.may_change())
    return Error{ErrorCode::Misuse, detail::concat({"cannot load ", scene, " inside each() or a system"})};
  const Tidying tidying(*state_);
  auto source = state_->scenes.read_prefab(detail::catalog_of(content), scene);
  state_->publish_assets();
  if (!source) return source.error();
  return state_->scenes.add(*std::move(source));
}

void World::unload(Prefab prefab) {
  Tidying(*state_)->scenes.unload(prefab);
  if (!store_->is_iterating()) state_->publish_assets();
}

Entity World::spawn(Prefab prefab, InstanceKey key) {
  Entity root;
  Tidying(*state_)->scenes.spawn(prefab, {&root, 1}, key);
  return root;
}

void World::spawn(Prefab prefab, std::span<Entity> roots) {
  Tidying(*state_)->scenes.spawn(prefab, roots, 0);
}

void World::create_entities(std::span<Entity> entities, std::span<const ComponentValue> values) {
  Tidying(*state_)->editor.create(entities, values);
}

bool World::destroy(Entity entity) {
  return Tidying(*state_)->editor.destroy(entity);
}

bool World::put(Entity entity, const ComponentValue& value, bool replaces) {
  if (checks_access_ && replaces) check_access(*value.layout, true);
  return Tidying(*state_)->editor.put(entity, value, replaces);
}

bool World::take_away(Entity entity, const ComponentLayout& layout) {
  return Tidying(*state_)->editor.take_away(entity, layout);
}

bool World::reparent(Entity child, Entity parent) {
  return Tidying(*state_)->editor.reparent(child, parent);
}

bool World::set_enabled(Entity entity, bool enabled) {
  return Tidying(*state_)->editor.set_enabled(entity, enabled);
}

void World::destroy(Query& query) {
  detail::change_matching(*state_, query, [&](const Selection& selection) { state_->editor.destroy(selection); });
}

void World::put(Query& query, const ComponentValue& value, bool replaces) {
  detail::change_matching(*state_, query,
                          [&](const Selection& selection) { state_->editor.put(selection, value, replaces); });
}

void World::take_away(Query& query, const ComponentLayout& layout) {
  detail::change_matching(*state_, query,
                          [&](const Selection& selection) { state_->editor.take_away(selection, layout); });
}

std::size_t World::entity_count() const {
  return store_->entity_count();
}

bool World::alive(Entity entity) const {
  return store_->entities().find(entity).chunk != nullptr;
}

Entity World::find(Instance instance, std::string_view id) const {
  return state_->scenes.find(state_->scenes.copy_of(instance), hash_name(id));
}

Entity World::find(Entity relative, std::string_view id) const {
  return state_->scenes.find(state_->scenes.identify(relative).copy, hash_name(id));
}

Entity World::find(std::string_view id) const {
  return state_->scenes.find_loaded(hash_name(id), std::nullopt);
}

Link World::link_of(Entity entity) const {
  const Name scene = state_->scenes.identify(entity).copy.name.scene;
  return scene ? Link{scene, Name::of(id_of(entity))} : Link();
}

InstanceKey World::key_of(Entity entity) const {
  return state_->scenes.identify(entity).copy.name.key;
}

Entity World::find(Link link, InstanceKey key) const {
  return state_->scenes.find(link, key);
}

Entity World::singleton(const ComponentLayout& layout) const {
  if (checks_access_ && layout.enableable) check_access(layout, false);
  return detail::find_singleton(*store_, layout);
}

void World::each_child(Entity parent, FunctionRef<void(Entity)> visit) {
  if (!alive(parent)) return;
  const detail::Store::Iteration iteration(*store_);
  detail::Ties(*store_).each_tied_to(detail::kParentTie, parent, visit);
}

}  // namespace kiln

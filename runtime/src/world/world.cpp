// A World's structural changes and searches. running.cpp runs functions, and inspection.cpp serves tools.
#include "kiln/world.hpp"

#include "query/query_run.hpp"
#include "query/singletons.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {

WorldState& state_of(World& world) {
  return *world.state_;
}

namespace {

// Tidies up when the change that it is made for has ended.
class Change {
 public:
  explicit Change(WorldState& state) : state_(state) {}
  Change(const Change&) = delete;
  ~Change() { state_.tidy(); }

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

using detail::Change;
using detail::Selection;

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
  return Change(*state_)->scenes.load(detail::catalog_of(content), scene, options.key);
}

void World::unload(Instance instance) {
  Change(*state_)->scenes.unload(instance);
}

Result<Prefab> World::load_prefab(const Content& content, std::string_view scene) {
  return Change(*state_)->scenes.load_prefab(detail::catalog_of(content), scene);
}

void World::unload(Prefab prefab) {
  Change(*state_)->scenes.unload(prefab);
}

Entity World::spawn(Prefab prefab, InstanceKey key) {
  Entity root;
  Change(*state_)->scenes.spawn(prefab, {&root, 1}, key);
  return root;
}

void World::spawn(Prefab prefab, std::span<Entity> roots) {
  Change(*state_)->scenes.spawn(prefab, roots, 0);
}

void World::create_entities(std::span<Entity> entities, std::span<const ComponentValue> values) {
  Change(*state_)->editor.create(entities, values);
}

bool World::destroy(Entity entity) {
  return Change(*state_)->editor.destroy(entity);
}

bool World::put(Entity entity, const ComponentValue& value, bool replaces) {
  if (checks_access_ && replaces) check_access(*value.layout, true);
  return Change(*state_)->editor.put(entity, value, replaces);
}

bool World::take_away(Entity entity, const ComponentLayout& layout) {
  return Change(*state_)->editor.take_away(entity, layout);
}

bool World::reparent(Entity child, Entity parent) {
  return Change(*state_)->editor.reparent(child, parent);
}

bool World::set_enabled(Entity entity, bool enabled) {
  return Change(*state_)->editor.set_enabled(entity, enabled);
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

Link World::link_to(Entity entity) const {
  const detail::LoadedScene* scene = state_->scenes.identify(entity).copy.scene;
  return scene != nullptr ? Link{scene->name(), Name::of(id_of(entity))} : Link();
}

InstanceKey World::key_of(Entity entity) const {
  return state_->scenes.identify(entity).copy.key;
}

Entity World::find(Link link, InstanceKey key) const {
  const detail::Scenes& scenes = state_->scenes;
  return link.scene ? scenes.find(scenes.copy_of(link.scene, key), link.id.hash)
                    : scenes.find_loaded(link.id.hash, key);
}

Entity World::resolve(Link link, Entity holder) const {
  const detail::Scenes& scenes = state_->scenes;
  detail::SceneCopy copy = scenes.identify(holder).copy;
  if (link.scene && (copy.scene == nullptr || copy.scene->name() != link.scene)) {
    copy = scenes.copy_of(link.scene, copy.key);
    if (copy.scene == nullptr) copy = scenes.copy_of(link.scene, 0);
  }
  return scenes.find(copy, link.id.hash);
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

const Bytes* World::read_asset(Asset asset, const BlobLayout* type) const {
  return state_->scenes.assets().read(asset, type, store_->reporter());
}

}  // namespace kiln

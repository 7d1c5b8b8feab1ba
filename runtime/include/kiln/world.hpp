// Entities and their components. Loading a scene maps its sections: a column is read from the file, in place, until
// somebody asks to write it, and is then promoted to a private copy.
//
// A structural change is one that loads, unloads, spawns, creates, destroys, adds, removes, re-parents, enables or
// disables an entity, or sets a shared value. It must not overlap any other call, and is refused inside each() and
// systems: record it in Commands there. All else may be called from several threads at once, provided that no value is
// written while another thread uses it, and that each_component() does not overlap the program's first use of a
// component that has to be converted. Functions that the world calls must not throw.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/arena.hpp"
#include "kiln/commands.hpp"
#include "kiln/components.hpp"
#include "kiln/content.hpp"
#include "kiln/detail/binding.hpp"
#include "kiln/executor.hpp"
#include "kiln/function_ref.hpp"
#include "kiln/listeners.hpp"
#include "kiln/placement.hpp"
#include "kiln/query.hpp"
#include "kiln/result.hpp"
#include "kiln/schedule.hpp"
#include "kiln/version.hpp"

namespace kiln {

namespace detail {
struct WorldState;
WorldState& state_of(World& world);
}  // namespace detail

struct WorldOptions {
  // Runs each_parallel() and a Schedule's systems. It must outlive the world. Without one, the caller's thread does.
  Executor* executor = nullptr;

  // Hears of damaged content, of components that had to be converted, and of misuse. Called from any thread, one call
  // at a time; it must not use the world.
  std::function<void(std::string_view message)> log = {};

  // For columns, buffers, handles, archetypes and the frame's arena. It must outlive the world, and be safe to call
  // from several threads. Without one, columns are on huge pages.
  std::pmr::memory_resource* memory = nullptr;

  // Whether to report a system that reaches through the World for what it has not declared. That takes a lock.
#ifdef NDEBUG
  bool check_access = false;
#else
  bool check_access = true;
#endif
};

struct LoadOptions {
  InstanceKey key = 0;  // no other copy of the scene may have it, unless it is zero
  Placement placement = {};

  // Whether what the game does to it outlasts an unload, and is saved. Of copies without a key, only the first does.
  bool remembers = true;
};

// What it points to lasts until the next structural change.
struct ChunkInfo {
  std::string_view section;
  std::vector<const ComponentLayout*> components;
  std::uint32_t rows = 0;
  std::uint32_t capacity = 0;
  std::uint64_t baked_bytes = 0;    // of all its columns, in the section
  std::uint64_t private_bytes = 0;  // of the columns that are in the pool
};

class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // The first damage or misuse since clear_status(), which is for one thread. A damaged chunk is left out of queries
  // and reads as absent.
  [[nodiscard]] Result<> status() const;
  void clear_status();

  // ---- Scenes and prefabs

  // Loads every section of a scene, with the assets that they name, or nothing. The time depends on the number of
  // chunks, assets and remembered differences, not of entities. A Streamer loads only some, and in the background.
  Result<Instance> load(const Content& content, std::string_view scene, const LoadOptions& options);
  Result<Instance> load(const Content& content, std::string_view scene, InstanceKey key = 0) {
    return load(content, scene, LoadOptions{.key = key});
  }

  // Destroys its entities, wherever their rows went, and remembers how they differed from what was baked. Children from
  // elsewhere stay where they are, as roots with an Orphan.
  void unload(Instance instance);

  // The next load of that copy is as it was baked; what was detached from it is destroyed. False while it is loaded.
  // It goes by the scene's present name, not by one from before a move.
  bool forget(std::string_view scene, InstanceKey key = 0);

  // For a new game, or before restore(): unloads every scene, destroys every entity, and forgets all that is
  // remembered. Prefabs, listeners, the origin and the time stay, and so do (cleanup) components until they are
  // removed.
  void clear();

  // The entity, its descendants and all that is LinkedTo those now outlive their sections, with their identities and
  // assets. Loading those sections again brings no second one.
  bool detach(Entity entity);

  // Each is called with the section or asset whole and in the world: a section's assets come before it, and go after
  // it. Listeners are called in the order added. They may change entities and load prefabs, but must not load or
  // unload a scene, or save.
  ListenerId on_section(std::function<void(const SectionEvent&)> listener);
  ListenerId on_asset(std::function<void(const AssetEvent&)> listener);

  // At once, also from inside a listener.
  void remove_listener(ListenerId listener);

  // The point of the world that has the position zero. Moving it is a structural change, which rewrites every
  // WorldTransform, JointMatrix and root's Transform so that nothing moves.
  DVec3 origin() const;
  void set_origin(DVec3 origin);

  // Makes the program's layouts known before their first use, for saves to be matched with.
  template <Component... T>
  void declare() {
    (declare(layout_of<T>()), ...);
  }

  // Any scene can be a prefab. After unload(), its assets stay until its last copy has gone.
  Result<Prefab> load_prefab(const Content& content, std::string_view scene);
  void unload(Prefab prefab);

  // Copies the prefab's entities, with the references among them remapped, and gives the root. If there are several
  // roots, the others are linked to it. Null if the key is taken.
  Entity spawn(Prefab prefab, InstanceKey key = 0);

  // One copy for each element of `roots`, which it fills.
  void spawn(Prefab prefab, std::span<Entity> roots);

  // ---- Entities. A value is a component or, for a buffer, a std::span of its elements. A Transform brings a
  // WorldTransform. What returns a bool gives false if the entity has gone, or the change is refused.

  template <class... Values>
  Entity create(const Values&... values) {
    Entity entity;
    create_many({&entity, 1}, values...);
    return entity;
  }

  template <class... Values>
  void create_many(std::span<Entity> entities, const Values&... values) {
    create_entities(entities, std::array<ComponentValue, sizeof...(Values)>{detail::to_value(values)...});
  }

  // With its descendants, and all that is LinkedTo any of those. One with (cleanup) components keeps just them, and the
  // tag Destroyed, until the last is removed.
  bool destroy(Entity entity);

  // With its defaults. One that is there already keeps its value.
  template <Component T>
  bool add(Entity entity) {
    return put(entity, detail::default_value<T>(), false);
  }

  // Adds it if need be. A Parent keeps the child's Transform as it is; a null Parent or LinkedTo removes that.
  template <class Value>
  bool set(Entity entity, const Value& value) {
    return put(entity, detail::to_value(value), true);
  }

  // Also false if it does not have it.
  template <Component T>
  bool remove(Entity entity) {
    return take_away(entity, layout_of<T>());
  }

  // Changes the child's Transform so that it stays where it is in the world, but for shear. A null parent makes it a
  // root. Refuses a cycle. It takes time for each ancestor.
  bool reparent(Entity child, Entity parent);

  // Removes or adds the tag Disabled, on the same entities as destroy() takes.
  bool set_enabled(Entity entity, bool enabled);

  // Plays the commands back, and clears them.
  void apply(Commands& commands);

  // As Events::emit(), for code that has the whole world. It is refused inside each() and other systems.
  template <class Event>
  void emit(const Event& event) {
    Events<Event>(event_log(detail::kTypeTag<Event>)).emit(event);
  }

  // ---- The same for all that match a query. A chunk in which every row matches is changed whole, in place.

  void destroy(Query& query);

  template <Component T>
  void add(Query& query) {
    put(query, detail::default_value<T>(), false);
  }

  template <class Value>
  void set(Query& query, const Value& value) {
    put(query, detail::to_value(value), true);
  }

  template <Component T>
  void remove(Query& query) {
    take_away(query, layout_of<T>());
  }

  template <Component T>
  void set_enabled(Query& query, bool enabled) {
    each(query, [enabled](Enabled<T> component) { component.set(enabled); });
  }

  std::size_t count(Query& query) const;

  // ---- Finding entities

  std::size_t entity_count() const;
  bool alive(Entity entity) const;

  // By authored id, such as "gate/Door", or by one in "renamed_from"; null if there is none. It looks in the instance,
  // or in the loaded or spawned copy that `relative` is from, or else in every loaded scene, the first loaded first.
  Entity find(Instance instance, std::string_view id) const;
  Entity find(Entity relative, std::string_view id) const;
  Entity find(std::string_view id) const;

  // An entity's identity, which holds from one run to the next, is its link and its key. One that was created has none.
  Link link_of(Entity entity) const;
  InstanceKey key_of(Entity entity) const;
  Entity find(Link link, InstanceKey key) const;

  // The target of a link in one of `holder`'s fields: in its own copy or, for another scene, in the copy with the same
  // key, or else in that without one. A created holder's lead into copies without a key. Null while the target is not
  // there.
  Entity resolve(Link link, Entity holder) const { return Links(store()).resolve(link, holder); }

  // Null unless exactly one entity has it, enabled.
  template <Component T>
  Entity singleton() const {
    return singleton(layout_of<T>());
  }

  // Its value, or null.
  template <Component T>
  Pointer<const T> get_singleton() const {
    return get<T>(singleton<T>());
  }

  template <Component T>
  Pointer<T> write_singleton() {
    return write<T>(singleton<T>());
  }

  // Sets it on that entity, or on a new one if no entity has it. Null if there are several, or only disabled ones.
  template <Component T>
  Entity set_singleton(const T& value) {
    if (const Entity entity = singleton<T>()) return set(entity, value) ? entity : Entity();
    return count(Query().with_present<T>().include_disabled()) == 0 ? create(value) : Entity();
  }

  // In no particular order. Not from several threads, and `visit` must not change the world.
  void each_child(Entity parent, FunctionRef<void(Entity)> visit);

  // ---- Values: see kiln/lookup.hpp

  template <Component T>
  Lookup<T> lookup() {
    return {store(layout_of<T>(), !std::is_const_v<T>), *locator_, detail::kWritingNow};
  }

  template <Component T>
  bool has(Entity entity) const {
    return Lookup<const T>(store(), *locator_, detail::kReading).has(entity);
  }

  template <Component T>
  Pointer<const T> get(Entity entity) const {
    return reader<T>()[entity];
  }

  template <Component T>
  Pointer<T> write(Entity entity) {
    return lookup<T>()[entity];
  }

  template <Component T>
  Buffer<const T> buffer(Entity entity) const {
    return reader<T>().buffer(entity);
  }

  template <Component T>
  Buffer<T> write_buffer(Entity entity) {
    return lookup<T>().buffer(entity);
  }

  template <Component T>
  bool enabled(Entity entity) const {
    return reader<T>().enabled(entity);
  }

  template <Component T>
  bool set_enabled(Entity entity, bool enabled) {
    return lookup<T>().set_enabled(entity, enabled);
  }

  // An asset that was loaded with a section, read in place until the last such section is unloaded. It is verified when
  // it is first read; after that, this is one look-up. False if it is not loaded, is of another type, or is damaged.
  // Content::blob() gives any asset, such as one in a (lazy) field.
  template <class T>
  T blob(Asset asset) const {
    return Assets(store()).blob<T>(asset);
  }

  std::span<const std::byte> bytes(Asset asset) const { return Assets(store()).bytes(asset); }

  // ---- Running functions: see kiln/parameters.hpp. Each plays back the function's Commands, and returns status().

  // On this thread.
  template <class Function>
  Result<> each(Function&& function) {
    return each_on(false, nullptr, function);
  }

  template <class Function>
  Result<> each(Query& query, Function&& function) {
    return each_on(false, &query, function);
  }

  // A const world takes functions that only read.
  template <class Function>
  Result<> each(Function&& function) const {
    return each_reading(nullptr, function);
  }

  template <class Function>
  Result<> each(Query& query, Function&& function) const {
    return each_reading(&query, function);
  }

  // With chunks spread over the executor's threads, unless they could disturb each other: see Threads::Auto.
  template <class Function>
  Result<> each_parallel(Query& query, Function&& function) {
    return each_on(true, &query, function);
  }

  // What functions get for a Time parameter. Schedule::run() advances it.
  Time time() const;

  // What they get for an Arena&. Schedule::run() resets it; a program without a schedule does that itself.
  Arena& arena();

  // ---- For tools. The texts last as long as the entity's section or prefab, and are empty if there is none.

  std::string_view id_of(Entity entity) const;
  std::string_view section_of(Entity entity) const;
  std::string_view text_of(Name name, Entity holder) const;  // a Name, or part of a Link, as baked into `holder`

  // The bytes of an (soa) component last only for the call.
  void each_component(Entity entity, FunctionRef<void(const ComponentValue&)> visit) const;
  std::vector<ChunkInfo> chunks() const;

  // Checks the storage against itself, which takes time for each entity. An error is a bug in Kiln.
  [[nodiscard]] Result<> check_invariants() const;

 private:
  friend detail::WorldState& detail::state_of(World& world);

  template <class T>
  Lookup<const T> reader() const {
    return {store(layout_of<T>(), false), *locator_, detail::kReading};
  }

  template <class Function>
  Result<> each_on(bool parallel, Query* query, Function& function) {
    using Binding = detail::BindingOf<Function>;
    static_assert((Binding::kExtent & detail::kIndices) == 0, "jobs run in a Schedule");
    return run(parallel && Binding::template kRunsAsConst<Function>, query, Binding::kSignature,
               [&](const detail::Rows& rows) { Binding::call(function, rows); });
  }

  template <class Function>
  Result<> each_reading(Query* query, Function& function) const {
    static_assert(detail::BindingOf<Function>::kOnlyReads, "a const World cannot be changed");
    return const_cast<World&>(*this).each_on(false, query, function);
  }

  detail::Store& store() const { return *store_; }
  detail::Store& store(const ComponentLayout& layout, bool writes) const {
    if (checks_access_) [[unlikely]]
      check_access(layout, writes);
    return *store_;
  }

  void declare(const ComponentLayout& layout);
  void check_access(const ComponentLayout& layout, bool writes) const;
  void create_entities(std::span<Entity> entities, std::span<const ComponentValue> values);
  bool put(Entity entity, const ComponentValue& value, bool replaces);
  void put(Query& query, const ComponentValue& value, bool replaces);
  bool take_away(Entity entity, const ComponentLayout& layout);
  void take_away(Query& query, const ComponentLayout& layout);
  Entity singleton(const ComponentLayout& layout) const;
  detail::EventLog* event_log(const detail::TypeTag& type);
  Result<> run(bool parallel, Query* query, const detail::Signature& signature,
               FunctionRef<void(const detail::Rows&)> body);

  std::unique_ptr<detail::WorldState> state_;
  detail::Store* store_;
  const detail::Locator* locator_;
  bool checks_access_;
};

}  // namespace kiln

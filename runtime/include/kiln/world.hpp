// Entities and their components. Loading a scene maps its sections: a column is read from the file, in place, until
// somebody asks to write it, and is then promoted to a private copy.
//
// load() and unload() must not overlap any other call. All else may be called from several threads at once, provided
// that no value is written while another thread uses it, and that each_component() does not overlap the program's first
// use of a component that has to be converted. Functions that the world calls must not throw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/content.hpp"
#include "kiln/detail/binding.hpp"
#include "kiln/executor.hpp"
#include "kiln/function_ref.hpp"
#include "kiln/query.hpp"
#include "kiln/result.hpp"

namespace kiln {

class World;

namespace detail {
struct WorldState;
WorldState& state_of(World& world);
}  // namespace detail

struct WorldOptions {
  // Runs each_parallel(), and so a Schedule's systems. It must outlive the world. Without one, the caller's thread
  // does.
  Executor* executor = nullptr;

  // Hears of damaged content and of components that had to be converted. Called from any thread, one call at a time;
  // it must not use the world.
  std::function<void(std::string_view message)> log;
};

// One loaded copy of a scene.
struct Instance {
  std::uint32_t id = 0;

  friend bool operator==(const Instance&, const Instance&) = default;
};

// One entity's component, for code that was not compiled with it.
struct ComponentValue {
  const ComponentLayout* layout = nullptr;
  std::span<const std::byte> bytes;  // for a buffer, all of its elements
  bool enabled = true;
};

struct ChunkInfo {
  std::string_view section;
  std::vector<const ComponentLayout*> components;
  std::uint32_t rows = 0;
  std::uint32_t capacity = 0;
  std::uint64_t baked_bytes = 0;    // of all its columns, in the section
  std::uint64_t private_bytes = 0;  // of the columns that have been promoted
};

class World {
 public:
  explicit World(WorldOptions options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Loads every section of a scene, with the assets that they name, or nothing. The time depends on the number of
  // chunks and assets, not of entities.
  Result<Instance> load(const Content& content, std::string_view scene);
  void unload(Instance instance);

  // The first damage found since the world was made. A damaged chunk is left out of queries and reads as absent.
  Result<> status() const;

  std::size_t entity_count() const;
  bool alive(Entity entity) const;

  // By authored id, such as "gate/Door", or by one in "renamed_from"; null if there is none. Without an instance, the
  // first loaded is searched first.
  Entity find(Instance instance, std::string_view id) const;
  Entity find(std::string_view id) const;

  template <Component T>
  bool has(Entity entity) const {
    return has(entity, layout_of<T>());
  }

  // Null if the entity does not have it. The pointer lasts until the entity is unloaded, but once the column has been
  // promoted it no longer sees changes.
  template <Component T>
  const T* get(Entity entity) const {
    return value<const T>(entity);
  }

  // Promotes the column if needed, and counts as a change.
  template <Component T>
  T* write(Entity entity) {
    return value<T>(entity);
  }

  // Empty if the entity does not have it.
  template <Component T>
  Buffer<const T> buffer(Entity entity) const {
    static_assert(detail::is_stored_as<T>(Storage::Buffer), "this component is not declared (buffer)");
    const std::span<std::byte> bytes = access(entity, detail::term_for<const T>());
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  // Whether the entity has the component and it is not disabled.
  template <Component T>
  bool enabled(Entity entity) const {
    return enabled(entity, layout_of<T>());
  }

  // An asset that was loaded with a section, read in place until the last such section is unloaded. It is verified
  // when it is first read; after that, this is one look-up. False if it is not loaded, is of another type, or is
  // damaged. Content::blob() gives any asset, such as one in a (lazy) field.
  template <class T>
  T blob(Asset asset) const {
    const Bytes* bytes = read_asset(asset, &BlobTraits<T>::layout);
    return bytes != nullptr ? T::root(bytes->data()) : T();
  }

  std::span<const std::byte> bytes(Asset asset) const {
    const Bytes* bytes = read_asset(asset, nullptr);
    return bytes != nullptr ? bytes->span() : std::span<const std::byte>();
  }

  // Runs a function on all that matches it (see kiln/query.hpp), on this thread. Returns status().
  template <class Function>
  Result<> each(Function&& function) {
    Query everything;
    return each(everything, function);
  }

  template <class Function>
  Result<> each(Query& query, Function&& function) {
    return each_on(false, query, function);
  }

  // The same with chunks spread over the executor's threads.
  template <class Function>
  Result<> each_parallel(Query& query, Function&& function) {
    return each_on(true, query, function);
  }

  // What functions get for a Time parameter. Schedule::run() advances it.
  Time time() const;

  // For tools. The texts last until the entity is unloaded, and are empty if there is none.
  std::string_view id_of(Entity entity) const;
  std::string_view section_of(Entity entity) const;
  std::string_view text_of(Name name, Entity holder) const;  // a Name, or part of a Link, as baked into `holder`
  void each_component(Entity entity, FunctionRef<void(const ComponentValue&)> visit) const;
  std::vector<ChunkInfo> chunks() const;

 private:
  friend detail::WorldState& detail::state_of(World& world);

  template <class T>
  T* value(Entity entity) const {
    static_assert(layout_of<T>().size != 0, "a tag has no value: use has()");
    static_assert(!detail::is_stored_as<T>(Storage::Buffer), "a buffer has many values: use buffer()");
    return reinterpret_cast<T*>(access(entity, detail::term_for<T>()).data());
  }

  template <class Function>
  Result<> each_on(bool parallel, Query& query, Function& function) {
    using Binding = detail::BindingOf<Function>;
    return run(parallel, query, Binding::kTerms, [&](const detail::Rows& rows) { Binding::call(function, rows); });
  }

  const Bytes* read_asset(Asset asset, const BlobLayout* type) const;
  bool has(Entity entity, const ComponentLayout& layout) const;
  bool enabled(Entity entity, const ComponentLayout& layout) const;
  std::span<std::byte> access(Entity entity, detail::Term term) const;
  Result<> run(bool parallel, Query& query, std::span<const detail::Term> parameters,
               FunctionRef<void(const detail::Rows&)> body);

  std::unique_ptr<detail::WorldState> state_;
};

}  // namespace kiln

// The systems of a frame. The result is as if they ran one after another: by phase, then as `before` and `after` say,
// then in the order added. In fact those that do not conflict run at once, and each spreads its work over the world's
// executor. Two conflict if one writes what the other reads or writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kiln/commands.hpp"
#include "kiln/detail/binding.hpp"
#include "kiln/function_ref.hpp"
#include "kiln/query.hpp"
#include "kiln/result.hpp"
#include "kiln/timeline.hpp"

namespace kiln {

class World;  // kiln/world.hpp includes this header

// Commands are played back at the end of each phase, and before a system that takes the World.
enum class Phase {
  Early,   // input
  Fixed,   // none or more times a frame, with a constant Time::delta
  Update,  // the game's systems, and built-in motion
  Derive,  // built-in animation, world transforms and culling
  Late,    // systems that read this frame's world transforms
};

enum class Threads {
  // Many, unless one entity's work could disturb another's: the function is mutable, writes through a Lookup or a
  // Singleton, looks up a component that it also writes, has a component in `writes`, or has other `writes` and takes
  // no Lane or Indices.
  Auto,
  One,
  Many,  // the caller vouches that it is safe
};

// Something that systems share besides their parameters: any object, by its address, or a component that they reach
// through the World.
class Resource {
 public:
  Resource(const void* object) : object_(object) {}

  template <Component T>
  static Resource component() {
    Resource resource(nullptr);
    resource.layout_ = &layout_of<T>();
    return resource;
  }

  const void* object() const { return object_; }
  const ComponentLayout* layout() const { return layout_; }

 private:
  const void* object_;
  const ComponentLayout* layout_ = nullptr;
};

struct SystemOptions {
  Phase phase = Phase::Update;
  std::vector<std::string> after = {};  // the names of systems
  std::vector<std::string> before = {};
  Query query = {};
  std::vector<Resource> reads = {};
  std::vector<Resource> writes = {};
  Threads threads = Threads::Auto;

  // For a job, which is a function that takes Indices: how many there are when its turn comes, and how many it gets at
  // a time.
  std::function<std::size_t()> count = {};
  std::size_t batch = 1024;
};

class Schedule;

namespace detail {

using WriterVisitor = FunctionRef<void(std::span<const Term> parameters, const Conditions& conditions)>;
void each_writer(const Schedule& schedule, WriterVisitor visit);

// Its systems so far are Kiln's own, on which a worksheet gives no advice.
void mark_built_in(Schedule& schedule);

struct SystemBody {
  Signature signature;
  bool is_mutable = false;
  std::function<void(const Rows&)> on_rows;
  std::function<void(World&)> on_world;
};

struct ScheduleState;

}  // namespace detail

class Schedule {
 public:
  Schedule();
  Schedule(Schedule&& other) noexcept;
  Schedule& operator=(Schedule&& other) noexcept;
  ~Schedule();

  // `function` takes what kiln/parameters.hpp lists. If none of that is an entity's, and it has no query, it runs once.
  // Or it takes just a World&, and then runs alone, on the caller's thread, and may change anything. It must be
  // copyable.
  template <class Function>
  void add(std::string name, SystemOptions options, Function function) {
    detail::SystemBody body;
    if constexpr (std::is_invocable_v<Function&, World&>) {
      body.on_world = std::move(function);
    } else {
      using Binding = detail::BindingOf<Function>;
      body.signature = Binding::kSignature;
      body.is_mutable = !Binding::template kRunsAsConst<Function>;
      body.on_rows = [function = std::move(function)](const detail::Rows& rows) mutable {
        Binding::call(function, rows);
      };
    }
    insert(std::move(name), std::move(options), std::move(body));
  }

  template <class Function>
  void add(std::string name, Function function) {
    add(std::move(name), {}, std::move(function));
  }

  // For Streamer::prepare_for(), which cannot see what a system writes through the World: these components, of the
  // entities that match.
  template <Component... T>
  void expect_writes(const Query& query = {}) {
    (expect_write(layout_of<T>(), query), ...);
  }

  // Time that would need more than `most_steps` in one frame is dropped. By default, a sixtieth of a second and 8.
  void set_fixed_step(float seconds, std::uint32_t most_steps = 8);

  // The names of the systems that run at once, group by group. An error for a name in `before` or `after` that no
  // system has, for one that contradicts the phases, and for a cycle.
  Result<std::vector<std::vector<std::string>>> plan();

  // One frame of `delta` seconds. Returns plan()'s error, which the world's status() then keeps, or else that status.
  // Adds what ran when to `timeline`, if that is not null.
  Result<> run(World& world, float delta, Timeline* timeline = nullptr);

 private:
  friend void detail::each_writer(const Schedule& schedule, detail::WriterVisitor visit);
  friend void detail::mark_built_in(Schedule& schedule);

  void expect_write(const ComponentLayout& layout, const Query& query);
  void insert(std::string&& name, SystemOptions&& options, detail::SystemBody&& body);

  std::unique_ptr<detail::ScheduleState> state_;
};

// "motion" moves each Transform by its Velocity. Then, in Phase::Derive:
//   "animation"    plays each Animator into JointPose, Transform and MorphWeight
//   "attachments"  moves the entities that hang from hidden joints
//   "transforms"   brings WorldTransform up to date, parents first, in the chunks where something changed
//   "skins"        sets JointMatrix
//   "bounds"       keeps LocalBounds around what is morphed or skinned
//   "culling"      sets InView and Mirrored for the cameras that have a Viewport
Schedule builtin_systems();

}  // namespace kiln

// Does random things to a loaded world and to the model alike. A difference fails the test.
#pragma once

#include <array>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "blueprint.hpp"
#include "comparison.hpp"
#include "dice.hpp"
#include "kiln/world.hpp"
#include "model.hpp"

namespace kiln::test {

class Operations {
 public:
  explicit Operations(unsigned seed);

  // One operation, and the checks that are quick.
  void step();

  // Every entity, stale handles, queries and change filters. It reads every column, so it must not follow every step,
  // or no operation would meet one that has never been opened.
  void compare_everything();

  // Unloads and destroys all, after which nothing may be left.
  void empty_the_world();

  // The last operations, for a failure's message.
  std::string history() const;

 private:
  struct KeptQuery {
    Filter filter;
    Query query;
  };

  // These are recorded in `commands_` while `recording_`, and otherwise done at once.
  void change_an_entity();
  void create();
  void destroy();
  void add();
  void set();
  void remove();
  void tie();
  void switch_component();
  void switch_entity();
  void append();

  void play_commands();
  void increment();
  void change_a_query();
  void spawn();
  void load();
  void unload();
  void run_frame();

  Entity any_entity();
  Entity any_holder(const Kind* kind);
  const Kind* any_kind();
  const Kind* any_kind_that(bool (*suits)(const Kind&));
  Elements any_value(const Kind* kind);
  KeptQuery any_query();
  void admit(std::span<const Entity> entities);
  void admit_copy(Entity root);
  void note(std::string_view operation, Entity entity, const Kind* kind = nullptr);

  Dice dice_;
  Blueprint scene_ = Blueprint::scene(dice_);
  Blueprint prefab_blueprint_ = Blueprint::prefab(dice_);
  GameProject project_{""};
  std::optional<Content> content_;
  ThreadPool pool_{2};
  World world_{{.executor = &pool_}};
  Model model_;
  Schedule schedule_ = builtin_systems();
  Prefab prefab_;
  std::vector<Instance> instances_;

  Commands commands_;
  bool recording_ = false;
  std::vector<Entity> stand_ins_;

  std::vector<Entity> handles_;  // all there have been
  std::set<Entity> known_;       // the same
  std::array<KeptQuery, 6> queries_;
  std::deque<Mirror> mirrors_;
  std::deque<std::string> history_;
};

}  // namespace kiln::test

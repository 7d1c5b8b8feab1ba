// Between handles and what they mean. A remembered reference to an entity that is not loaded *waits*: its holder has a
// handle that is not alive, which is replaced when the target arrives.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "world/scenes.hpp"

namespace kiln::detail {

class References {
 public:
  References(Store& store, Editor& editor, Scenes& scenes) : store_(store), editor_(editor), scenes_(scenes) {}

  Reference identify(Entity entity) const;

  // Null if it is not there.
  Entity find(const Reference& reference) const;

  // For one of the holder's fields.
  Entity find_or_await(const Reference& reference, Entity holder);

  // Ties the holder to it on arrival, unless it has been tied to another, and gives it the Transform that it has now.
  void await_tie(const Reference& reference, Entity holder, Tie tie);

  // Has the holder's references wait, as far as their targets are about to go. Its ties do only `with_ties`.
  void await_leaving(Entity holder, FunctionRef<bool(Entity)> is_leaving, bool with_ties);

  // It has been entered.
  void arrive(Section& section);

 private:
  struct AwaitedTie {
    Entity holder;
    Tie tie = kParentTie;
    std::optional<Transform> local;
  };

  struct Awaited {
    std::vector<Entity> handles;
    std::vector<Entity> holders;
    std::vector<AwaitedTie> ties;
  };

  void await(const Reference& reference, Entity handle, Entity holder);
  void deliver(const Awaited& awaited, Entity target);

  // Calls visit(field) for each of its kiln.Entity fields but its ties'. A true result means that it wrote it.
  void each_field(Entity holder, FunctionRef<bool(std::byte*)> visit);

  Store& store_;
  Editor& editor_;
  Scenes& scenes_;
  std::map<Reference, Awaited> awaited_;
  std::map<Entity, Reference> meanings_;  // of their handles
  std::uint32_t last_index_ = 0;
};

}  // namespace kiln::detail

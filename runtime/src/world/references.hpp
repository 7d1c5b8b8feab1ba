// Between handles and what they mean. A remembered reference to an entity that is not loaded *waits*: its holder has a
// handle that is not alive, which is replaced when the target arrives. A tie waits in the fields of an Orphan.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "world/scenes.hpp"

namespace kiln::detail {

class References {
 public:
  References(Store& store, Editor& editor, Scenes& scenes) : store_(store), editor_(editor), scenes_(scenes) {}

  Reference identify(Entity entity) const;

  // For one of the holder's fields. Null if the target will not come, and not alive if it was baked and destroyed.
  Entity find_or_await(const Reference& reference, Entity holder);

  // The target is about to go.
  void await_return(Entity holder, Entity target);

  // The same for each of the holder's fields whose target is.
  void await_leaving(Entity holder, FunctionRef<bool(Entity)> is_leaving);

  // Has an Orphan rejoin what it no longer waits for, or go with that if it has been destroyed.
  void rejoin(Entity holder);

  // It has been entered.
  void arrive(Section& section);

  // None of its entities will come.
  void abandon(const CopyName& copy);
  void abandon_all() {
    while (!awaited_.empty()) abandon(CopyName(awaited_.begin()->first));
  }

 private:
  struct Awaited {
    std::vector<Entity> handles;
    std::vector<Entity> holders;
  };
  using AwaitedIds = std::unordered_map<std::uint64_t, Awaited>;

  void await(const Reference& reference, Entity handle, Entity holder);
  void end_wait(const Awaited& awaited, Entity target);
  void drop_gone_holders();

  // Calls visit(field) for each of its kiln.Entity fields but its ties'. A true result means that it wrote it.
  void each_field(Entity holder, FunctionRef<bool(std::byte*)> visit);

  Store& store_;
  Editor& editor_;
  Scenes& scenes_;
  std::map<CopyName, AwaitedIds> awaited_;
  std::map<Entity, Reference> meanings_;  // of their handles
  std::size_t holder_count_ = 0;
  std::size_t holders_kept_ = 0;  // when those that have gone were last dropped
  std::uint32_t last_index_ = 0;
};

}  // namespace kiln::detail

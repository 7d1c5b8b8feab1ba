// What each actor has done with each component so far. It copies what it needs of a layout, since a baked one may go
// with its scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ecs/observer.hpp"
#include "kiln/worksheet.hpp"

namespace kiln::detail {

struct Account {
  struct Tally {
    Worksheet::Use use;
    std::uint64_t last_write_turn = 0;
    bool may_write_unseen = false;  // it opened values to writing in a turn that made entities with them
  };

  std::uint64_t fingerprint = 0;
  Worksheet::Component component;        // without its counts and uses
  std::map<std::size_t, Tally> tallies;  // by the actor's number
  bool was_opened = false;               // to writing, also before the recording
  std::uint64_t entity_frames = 0;       // the entities that had it at the end of each frame, in all
};

// For one thread at a time.
class Ledger {
 public:
  Ledger() { begin_turn(Worksheet::Actor::Outside, {}); }

  void begin_turn(Worksheet::Actor actor, std::string_view system);
  bool has_seen(Worksheet::Actor actor) const;

  void note(const ComponentLayout& layout, Touch touch, std::uint64_t count);

  // The actor whose turn it is has made entities with the component.
  void note_new_entities(Account& account);

  // When the program lays a component out otherwise than it was baked, its fields' counts start again.
  Account& account_of(const ComponentLayout& layout);

  // By the actor whose turn it is.
  Worksheet::Use& use_of(Account& account) { return tally_of(account).use; }

  // By the components' ids.
  const std::map<std::uint64_t, Account>& accounts() const { return accounts_; }

 private:
  Account::Tally& tally_of(Account& account);

  std::map<std::uint64_t, Account> accounts_;
  std::vector<std::pair<Worksheet::Actor, std::string>> actors_;  // as they first ran
  std::size_t actor_ = 0;
  std::uint64_t turn_ = 0;
};

}  // namespace kiln::detail

// What a World is made of, for the runtime's own systems.
#pragma once

#include <memory>
#include <utility>

#include "base/audience.hpp"
#include "base/listeners.hpp"
#include "ecs/store.hpp"
#include "journal/journal.hpp"
#include "kiln/arena.hpp"
#include "kiln/world.hpp"
#include "world/access_checker.hpp"
#include "world/editor.hpp"
#include "world/references.hpp"
#include "world/scenes.hpp"

namespace kiln::detail {

// A running function is given only the store. Through this, its Links and Assets reach the rest of the world.
struct WorldStore : Store {
  WorldStore(WorldState& owner, WorldOptions& options) : Store(std::move(options.log), options.memory), world(owner) {}

  WorldState& world;
};

struct WorldState {
  explicit WorldState(WorldOptions options)
      : store(std::make_shared<WorldStore>(*this, options)),
        executor(options.executor),
        checker(options.check_access ? std::make_unique<AccessChecker>() : nullptr) {}

  // Frees what a structural change has left unused, which the change itself may still have been looking at.
  void tidy() {
    if (store->entities().has_spent()) [[unlikely]] {
      scenes.free_spent_ranges();
      publish_assets();
    }
    if (store->tables().wants_sweep()) store->tables().sweep();
  }

  // Null if none of the function's events is heard.
  const Audience* audience_of(const Signature& signature) const {
    return audience.hears_any(signature.events) ? &audience : nullptr;
  }

  // Inside an asset listener these do nothing: whoever called that goes on.
  void publish_assets() {
    while (assets.has_news() && !is_publishing) publish_asset();
  }
  std::shared_ptr<const void> publish_asset() {
    ++listeners_running;
    is_publishing = true;
    std::shared_ptr<const void> freed = assets.publish_one();
    is_publishing = false;
    --listeners_running;
    return freed;
  }

  std::shared_ptr<Store> store;  // shared only so that a cache can tell when its world has gone
  Executor* executor;
  std::unique_ptr<AccessChecker> checker;  // null unless access is checked
  Time time;
  bool in_frame = false;
  Arena arena{&store->pool()};
  Editor editor{*store};
  Journal journal;
  AssetTable assets;
  std::shared_ptr<AssetTable::Hold> restored_assets;  // that a save's spawned and created entities were given
  Scenes scenes{*store, editor, assets};
  References references{*store, editor, scenes};
  DVec3 origin{0};
  Listeners<SectionEvent> section_listeners;
  bool hides_sections = false;  // from those
  std::uint32_t last_listener = 0;
  int listeners_running = 0;
  bool is_publishing = false;
  Audience audience;
  EventLog events;  // since the bridge last took them
  bool has_bridge = false;
  Commands commands;  // for each() without a query
  std::pmr::vector<ComponentValue> played_values{&store->pool()};
};

}  // namespace kiln::detail

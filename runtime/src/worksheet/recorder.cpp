#include <algorithm>
#include <mutex>
#include <utility>

#include "kiln/worksheet.hpp"
#include "worksheet/advice.hpp"
#include "worksheet/census.hpp"
#include "worksheet/change_finder.hpp"
#include "worksheet/ledger.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {

class Recording final : public Observer {
 public:
  explicit Recording(const std::shared_ptr<Store>& store) : store_(*store), identity_(store) {
    changes_.compare_all(store_, ledger_);
    store_.set_observer(this);
  }
  Recording(const Recording&) = delete;
  ~Recording() {
    if (!identity_.expired()) store_.set_observer(nullptr);
  }

  void note(const ComponentLayout& layout, Touch touch, std::uint64_t count) override {
    const std::lock_guard lock(mutex_);
    ledger_.note(layout, touch, count);
  }

  void begin_system(std::string_view name, bool is_built_in) override {
    begin_turn(is_built_in ? Worksheet::Actor::BuiltInSystem : Worksheet::Actor::System, name);
  }

  void begin_commands(std::string_view system) override { begin_turn(Worksheet::Actor::Commands, system); }

  void end_frame() override {
    begin_turn(Worksheet::Actor::Outside, {});
    ++frames_;
  }

  Worksheet worksheet() {
    if (identity_.expired()) return {};
    changes_.compare_all(store_, ledger_);
    Census census = take_census(store_);
    Worksheet sheet{.frames = frames_,
                    .entities = census.entities,
                    .chunks = census.chunks,
                    .saw_game_systems = ledger_.has_seen(Worksheet::Actor::System)};
    for (const std::uint64_t id : ids_by_bytes(census)) {
      const Account& account = ledger_.accounts().at(id);
      const Population& population = census.components[id];
      Worksheet::Component& component = sheet.components.emplace_back(account.component);
      component.entities = population.entities;
      component.chunks = population.chunks;
      component.bytes = population.bytes;
      for (const auto& [actor, tally] : account.tallies) component.uses.push_back(tally.use);
      add_advice({sheet, component, population, account.was_opened}, sheet.advice);
    }
    std::ranges::stable_sort(sheet.advice, {}, &Worksheet::Advice::kind);
    return sheet;
  }

 private:
  void begin_turn(Worksheet::Actor actor, std::string_view system) {
    changes_.compare_written(store_, ledger_);
    ledger_.begin_turn(actor, system);
  }

  // Without the components that no entity has, and that were only asked for.
  std::vector<std::uint64_t> ids_by_bytes(Census& census) const {
    const auto got_any = [](const auto& entry) {
      const Worksheet::Use& use = entry.second.use;
      return use.rows + use.write_runs + use.added + use.removed != 0;
    };
    std::vector<std::uint64_t> ids;
    for (const auto& [id, account] : ledger_.accounts()) {
      if (census.components[id].entities != 0 || std::ranges::any_of(account.tallies, got_any)) ids.push_back(id);
    }
    std::ranges::sort(ids, {}, [&](std::uint64_t id) {
      return std::pair(~census.components[id].bytes, std::string_view(ledger_.accounts().at(id).component.name));
    });
    return ids;
  }

  Store& store_;
  std::weak_ptr<Store> identity_;
  std::mutex mutex_;  // for note(), which alone is called from several threads
  Ledger ledger_;
  ChangeFinder changes_;
  std::uint64_t frames_ = 0;
};

}  // namespace detail

WorksheetRecorder::WorksheetRecorder(World& world) {
  const std::shared_ptr<detail::Store>& store = detail::state_of(world).store;
  if (store->observer() != nullptr) {
    store->reporter().fault({ErrorCode::Misuse, "this world has a WorksheetRecorder already"});
  } else if (store->is_iterating()) {
    store->reporter().fault({ErrorCode::Misuse, "a WorksheetRecorder cannot be made inside each() or a system"});
  } else {
    recording_ = std::make_unique<detail::Recording>(store);
  }
}

WorksheetRecorder::WorksheetRecorder(WorksheetRecorder&& other) noexcept = default;
WorksheetRecorder& WorksheetRecorder::operator=(WorksheetRecorder&& other) noexcept = default;
WorksheetRecorder::~WorksheetRecorder() = default;

Worksheet WorksheetRecorder::worksheet() {
  return recording_ != nullptr ? recording_->worksheet() : Worksheet();
}

}  // namespace kiln

#include <mutex>

#include "kiln/worksheet.hpp"
#include "worksheet/change_finder.hpp"
#include "worksheet/draw_up.hpp"
#include "worksheet/ledger.hpp"
#include "worksheet/live_chunks.hpp"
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
    each_live_chunk(store_, [&](const Chunk& chunk) {
      for (const Slot& slot : chunk.slots())
        ledger_.account_of(slot.type->layout()).entity_frames += chunk.live_count();
    });
  }

  Worksheet worksheet() {
    if (identity_.expired()) return {};
    changes_.compare_all(store_, ledger_);
    return draw_up_worksheet(store_, ledger_, frames_);
  }

  void restart() {
    if (identity_.expired()) return;
    ledger_ = {};
    changes_ = {};
    frames_ = 0;
    changes_.compare_all(store_, ledger_);
  }

 private:
  void begin_turn(Worksheet::Actor actor, std::string_view system) {
    changes_.compare_written(store_, ledger_);
    ledger_.begin_turn(actor, system);
  }

  Store& store_;
  std::weak_ptr<Store> identity_;
  std::mutex mutex_;  // for note(), which alone is called from several threads
  Ledger ledger_;
  ChangeFinder changes_;
  std::uint64_t frames_ = 0;
};

}  // namespace detail

Worksheet worksheet_of(World& world) {
  detail::Ledger empty;
  return draw_up_worksheet(*detail::state_of(world).store, empty, 0);
}

WorksheetRecorder::WorksheetRecorder(World& world) {
  const std::shared_ptr<detail::Store>& store = detail::state_of(world).store;
  if (store->observer() != nullptr) {
    store->reporter().fault({ErrorCode::Misuse, "this world has a WorksheetRecorder already; restart() that one"});
  } else if (store->is_iterating()) {
    store->reporter().fault({ErrorCode::Misuse, "a WorksheetRecorder cannot be made inside each() or a system"});
  } else {
    recording_ = std::make_unique<detail::Recording>(store);
  }
}

WorksheetRecorder::WorksheetRecorder(WorksheetRecorder&& other) noexcept = default;
WorksheetRecorder& WorksheetRecorder::operator=(WorksheetRecorder&& other) noexcept = default;
WorksheetRecorder::~WorksheetRecorder() = default;

void WorksheetRecorder::restart() {
  if (recording_ != nullptr) recording_->restart();
}

Worksheet WorksheetRecorder::worksheet() {
  return recording_ != nullptr ? recording_->worksheet() : Worksheet();
}

}  // namespace kiln

// The streamer's work on the game's thread.
#include "kiln/streamer.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "stream/loader.hpp"
#include "stream/wish_list.hpp"

namespace kiln {

using detail::Letter;
using detail::LoadedScene;
using detail::Task;

class Streamer::State final : detail::Stager, detail::SceneStreamer {
 public:
  using Clock = std::chrono::steady_clock;

  State(detail::WorldState& world, StreamerOptions options)
      : world_(world), options_(std::move(options)), loader_(world, mailbox_, options_) {
    list_.edit_terms().memory_budget = options_.memory_budget;
    world_.store->add_stager(*this);
  }
  State(const State&) = delete;
  ~State() { world_.store->remove_stager(*this); }

  detail::WorldState& world() const { return world_; }

  void unload_all() {
    std::vector<LoadedScene*> scenes;
    scenes.reserve(list_.terms().scenes.size());
    for (const auto& [instance, wishes] : list_.terms().scenes) scenes.push_back(world_.scenes.loaded({instance}));
    unload_scenes(world_, scenes);
  }

  void prepare_for(const Schedule& schedule) {
    const detail::Store::Pause pause(*world_.store, true);
    foresight_.learn(schedule);
  }

  Result<Instance> open(const Content& content, std::string_view name, const LoadOptions& options) {
    const Result<LoadedScene*> opened = open_scene(world_, detail::catalog_of(content), name, options);
    if (!opened) return opened.error();
    LoadedScene& scene = **opened;
    scene.streamer = this;
    const detail::Store::Pause pause(*world_.store, false);
    loader_.planner().add(scene);
    const std::lock_guard lock(world_.journal.mutex);
    detail::SceneWishes& wishes = list_.edit_terms().scenes[scene.setting().instance];
    wishes.groups = world_.journal.copies[scene.setting().copy].groups;
    return Instance{scene.setting().instance};
  }

  detail::WishList& list() { return list_; }

  // Null if it is not one of this streamer's.
  LoadedScene* scene(Instance instance) const {
    return list_.terms().scenes.contains(instance.id) ? world_.scenes.loaded(instance) : nullptr;
  }

  void set_group(Instance instance, std::string_view group, bool is_on) {
    const LoadedScene* loaded = scene(instance);
    if (loaded == nullptr) return;
    list_.set_group(instance, group, is_on);
    const std::lock_guard lock(world_.journal.mutex);
    world_.journal.copies[loaded->setting().copy].groups = list_.terms().scenes.at(instance.id).groups;
  }

  // ---- Frames

  bool update(std::chrono::nanoseconds budget, bool is_urgent) {
    if (!may_move_sections(world_, "stream")) return false;
    if (mailbox_.has_post()) mailbox_.collect(letters_, report_);
    list_.note_planned(report_.version);
    if (!letters_.empty() || world_.assets.has_news()) spend(budget);
    send(is_urgent);
    if (options_.on_progress && std::exchange(told_, progress()) != told_) tell(options_.on_progress, told_);
    return true;
  }

  void finish() {
    while (update(std::chrono::nanoseconds::max(), true) && !progress().done) {
      if (options_.readers != 0 || !loader_.work()) mailbox_.await_post(std::chrono::milliseconds(10));
    }
  }

  bool work() { return loader_.work(); }

  StreamProgress progress() const {
    StreamProgress progress = report_.progress;
    progress.done &= report_.version == list_.wishes().version && letters_.empty() && !world_.assets.has_news();
    return progress;
  }

  StreamProgress progress(ViewerId id) const {
    const auto* wish = detail::find_viewer(list_.wishes().viewers, id);
    const auto* report = detail::find_viewer(report_.viewers, id);
    if (wish == nullptr || report == nullptr) return {};
    StreamProgress progress = report->progress;
    progress.done &= report_.version >= std::max(wish->version, list_.terms().version);
    return progress;
  }

  StreamTotals totals() const {
    StreamTotals totals = totals_;
    totals.memory = report_.section_bytes + world_.assets.bytes();
    totals.late_promotions = late_.count;
    totals.late_promotion_time = std::chrono::nanoseconds(late_.nanoseconds);
    return totals;
  }

 private:
  void pause(bool outdates) override {
    if (pauses_++ == 0) {
      send(false);
      loader_.pause();
    }
    if (outdates) loader_.outdate();
  }

  void resume() override {
    if (--pauses_ != 0) return;
    send(false);
    loader_.resume();
  }

  void scene_is_unloading(LoadedScene& scene) override {
    for (auto& task : loader_.planner().remove(scene)) letters_.push_back({Letter::Kind::Cancelled, std::move(task)});
    list_.edit_terms().scenes.erase(scene.setting().instance);
  }

  void scene_was_reloaded(LoadedScene& scene) override {
    loader_.planner().add(scene);
    for (const auto& section : scene.sections()) section->late_promotions = &late_;
    list_.edit_terms();
  }

  void each_staged(LoadedScene& scene, FunctionRef<void(detail::Section&)> visit) override {
    for (const auto& task : loader_.planner().tasks()) {
      if (task->scene == &scene && task->state == Task::State::Offered && task->epoch == loader_.epoch())
        visit(*task->section);
    }
  }

  void send(bool is_urgent) {
    const detail::Wishes& wishes = list_.wishes();
    const bool has_wishes = std::exchange(sent_version_, wishes.version) != wishes.version;
    if (has_wishes || !answers_.empty()) mailbox_.send(answers_, has_wishes ? &wishes : nullptr, is_urgent);
  }

  template <class Event>
  void tell(const std::function<void(const Event&)>& listener, const Event& event) {
    ++world_.listeners_running;
    listener(event);
    --world_.listeners_running;
  }

  void prefetch(const Letter& letter) const {
    world_.store->entities().prefetch(letter.effort.first_index, letter.effort.indices);
    for (const void* line : letter.effort.lines) __builtin_prefetch(line, 1);
  }

  // A section's assets were held before it was offered, so none is adopted while there is news of assets.
  void spend(std::chrono::nanoseconds budget) {
    for (const Letter& letter : std::span(letters_).first(std::min(letters_.size(), kListsAhead))) {
      for (std::size_t line = 0; line < letter.effort.lines.size(); line += 8)
        __builtin_prefetch(&letter.effort.lines[line]);
    }
    const Clock::time_point start = Clock::now();
    std::chrono::nanoseconds spent{0};
    std::size_t done = 0;
    for (bool is_first = true; world_.assets.has_news() || done < letters_.size(); is_first = false) {
      const bool is_asset = world_.assets.has_news();
      if (!is_first && (is_asset ? longest_ : longest_ + letters_[done].effort.time) > budget - spent) break;
      if (is_asset) {
        answers_.push_back({.enclosure = world_.publish_asset()});
      } else if (letters_[done].kind == Letter::Kind::Adopt && list_.may_be_retracted(*letters_[done].task)) {
        break;
      } else {
        if (done == 0) prefetch(letters_.front());
        if (done + 1 < letters_.size()) prefetch(letters_[done + 1]);
        answer(letters_[done++]);
      }
      const std::chrono::nanoseconds before = std::exchange(spent, Clock::now() - start);
      longest_ = std::max(spent - before, longest_ - longest_ / 8);
    }
    letters_.erase(letters_.begin(), letters_.begin() + static_cast<std::ptrdiff_t>(done));
    world_.tidy();
  }

  // The letter goes back whole, so that nothing is freed on this thread.
  void answer(Letter& letter) {
    using Kind = Letter::Kind;
    Task& task = *letter.task;
    Kind reply = Kind::Litter;
    if (letter.kind == Kind::Adopt) {
      reply = adopt(task) ? Kind::Adopted : Kind::Declined;
    } else if (letter.kind == Kind::Release) {
      reply = release(task) ? Kind::Released : Kind::Litter;
    } else if (letter.kind == Kind::Forecast) {
      reply = forecast(task) ? Kind::Forecasted : Kind::Declined;
    } else if (letter.kind == Kind::Failed) {
      tell_of(task, StreamTrouble::Kind::Failed, *static_cast<const Error*>(letter.enclosure.get()));
    } else {
      tell_of(task, letter.kind == Kind::Slow ? StreamTrouble::Kind::Slow : StreamTrouble::Kind::Cancelled);
    }
    letter.kind = reply;
    answers_.push_back(std::move(letter));
  }

  bool adopt(Task& task) {
    const bool is_cancelled = task.is_cancelled;
    if (is_cancelled) tell_of(task, StreamTrouble::Kind::Cancelled);
    if (is_cancelled || task.epoch != loader_.epoch()) return false;
    task.section->late_promotions = &late_;
    task.scene->add(task.section);
    ++totals_.sections_loaded;
    totals_.bytes_loaded += task.file_size;
    enter_sections(world_, {&task.arrival, 1}, false);
    return true;
  }

  bool release(Task& task) {
    if (task.is_cancelled) return false;
    tell_of_section(world_, SectionEvent::Kind::Unloading, *task.section);
    task.meanings = hand_over(world_, *task.scene, *task.section);
    ++totals_.sections_unloaded;
    return true;
  }

  bool forecast(Task& task) {
    if (task.is_cancelled) return false;
    task.forecasts.clear();
    for (const detail::BakedArchetype& baked : task.file->archetypes())
      task.forecasts.push_back(
          foresight_.forecast(archetype_for(baked.layouts, task.catalog, *world_.store), *world_.store));
    task.epoch = loader_.epoch();
    return true;
  }

  void tell_of(const Task& task, StreamTrouble::Kind kind, const Error& error = {}) {
    if (options_.on_trouble)
      return tell(options_.on_trouble, {kind, task.instance, detail::text_of(task.entry->name()), error});
    if (kind == StreamTrouble::Kind::Failed) world_.store->reporter().note(error.message);
  }

  static constexpr std::size_t kListsAhead = 8;

  detail::WorldState& world_;
  detail::WishList list_;
  std::uint64_t sent_version_ = 0;
  detail::Letters letters_;
  detail::Letters answers_;
  detail::Report report_;
  std::chrono::nanoseconds longest_{0};  // that a letter has taken of late
  StreamTotals totals_;
  StreamerOptions options_;
  StreamProgress told_;
  int pauses_ = 0;
  detail::Foresight foresight_;
  detail::LatePromotions late_;
  detail::Mailbox mailbox_;
  detail::Loader loader_;
};

Streamer::Streamer(World& world, StreamerOptions options)
    : state_(std::make_unique<State>(detail::state_of(world), std::move(options))) {}

Streamer::Streamer(Streamer&& other) noexcept = default;

Streamer& Streamer::operator=(Streamer&& other) noexcept {
  Streamer former(std::move(other));
  state_.swap(former.state_);
  return *this;
}

Streamer::~Streamer() {
  if (state_ == nullptr) return;
  state_->unload_all();
  detail::WorldState& world = state_->world();
  state_ = nullptr;
  world.publish_assets();
}

void Streamer::prepare_for(const Schedule& schedule) {
  state_->prepare_for(schedule);
}

Result<Instance> Streamer::open(const Content& content, std::string_view scene, const LoadOptions& options) {
  return state_->open(content, scene, options);
}

ViewerId Streamer::add_viewer(const Viewer& viewer) {
  return state_->list().add_viewer(viewer);
}

void Streamer::set_viewer(ViewerId id, const Viewer& viewer) {
  state_->list().edit_viewer(id, [&](Viewer& known) { return std::exchange(known, viewer) != viewer; });
}

void Streamer::move_viewer(ViewerId id, DVec3 position) {
  state_->list().edit_viewer(id, [&](Viewer& known) { return std::exchange(known.position, position) != position; });
}

void Streamer::remove_viewer(ViewerId id) {
  state_->list().remove_viewer(id);
}

void Streamer::set_group(Instance instance, std::string_view group, bool is_on) {
  state_->set_group(instance, group, is_on);
}

bool Streamer::is_group_on(Instance instance, std::string_view group) const {
  return state_->scene(instance) != nullptr && state_->list().terms().scenes.at(instance.id).groups.contains(group);
}

Result<> Streamer::request(Instance instance, std::string_view section, int priority) {
  const LoadedScene* scene = state_->scene(instance);
  if (scene == nullptr) return Error{ErrorCode::Misuse, "the instance is not one that this streamer has open"};
  if (detail::find_section(scene->baked(), section) == nullptr) {
    return Error{ErrorCode::NotFound,
                 detail::concat({detail::text_of(scene->baked().name()), " has no section \"", section, "\""})};
  }
  state_->list().set_request(instance, section, priority);
  return {};
}

void Streamer::release(Instance instance, std::string_view section) {
  if (state_->scene(instance) != nullptr) state_->list().set_request(instance, section, std::nullopt);
}

void Streamer::set_memory_budget(std::uint64_t bytes) {
  if (bytes != state_->list().terms().memory_budget) state_->list().edit_terms().memory_budget = bytes;
}

void Streamer::retry() {
  ++state_->list().edit_terms().retries;
}

void Streamer::update(std::chrono::nanoseconds budget) {
  state_->update(budget, false);
}

void Streamer::finish() {
  state_->finish();
}

bool Streamer::work() {
  return state_->work();
}

StreamProgress Streamer::progress() const {
  return state_->progress();
}

StreamProgress Streamer::progress(ViewerId id) const {
  return state_->progress(id);
}

bool Streamer::is_loaded(Instance instance, std::string_view section) const {
  const LoadedScene* scene = state_->scene(instance);
  return scene != nullptr &&
         std::ranges::any_of(scene->sections(), [&](const auto& loaded) { return loaded->home().section == section; });
}

StreamTotals Streamer::totals() const {
  return state_->totals();
}

}  // namespace kiln

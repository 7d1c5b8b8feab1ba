#include "stream/planner.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kiln::detail {
namespace {

using State = Task::State;

bool is_on_its_way_out(const Task& task) {
  return task.takes_memory() && (task.state == State::Leaving || task.is_cancelled);
}

// Nothing waits for it, since its file may take any time.
bool is_abandoned_read(const Task& task) {
  return task.state == State::Reading && task.is_cancelled;
}

bool can_be_dropped(const Task& task) {
  return task.takes_memory() && !is_on_its_way_out(task) && task.rank.claim != Rank::Claim::Global;
}

Rank wanted(int priority, double distance) {
  return {Rank::Claim::Wanted, -std::int64_t{priority}, distance};
}

}  // namespace

void Planner::add(LoadedScene& scene) {
  remove(scene);
  Feed& feed = feeds_[scene.setting().instance] = {&scene, scene.catalog(), &scene.baked(), scene.setting()};
  for (const auto& section : scene.sections()) {
    const format::SectionEntry* entry = find_section(scene.baked(), section->file().name());
    if (entry == nullptr) continue;  // the catalog is out of order
    Task& task = task_for(feed, *entry);
    task.state = State::Live;
    task.section = section;
    measure(task);
  }
}

std::vector<std::shared_ptr<Task>> Planner::remove(LoadedScene& scene) {
  std::vector<std::shared_ptr<Task>> unfinished;
  const auto feed = feeds_.extract(scene.setting().instance);
  if (feed.empty()) return unfinished;
  for (const auto& [entry, task] : feed.mapped().tasks) {
    if (task->state == State::Reading && !task->is_cancelled) unfinished.push_back(task);
    task->is_orphan = task->is_cancelled = true;
    task->section = nullptr;
    if (task->state != State::Reading) end(*task, State::Failed);
  }
  std::erase_if(tasks_, [](const auto& task) { return task->is_orphan; });
  seen_by_.clear();
  return unfinished;
}

Task& Planner::task_for(Feed& feed, const format::SectionEntry& entry) {
  std::shared_ptr<Task>& task = feed.tasks[&entry];
  if (task != nullptr) return *task;
  task = tasks_.emplace_back(std::make_shared<Task>());
  task->scene = feed.scene;
  task->instance = {feed.setting.instance};
  task->copy = feed.setting.copy;
  task->catalog = feed.catalog;
  task->entry = &entry;
  task->bytes = task->file_size = entry.size();
  return *task;
}

Task& Planner::claim(Feed& feed, const format::SectionEntry& entry, const Rank& rank) {
  Task& task = task_for(feed, entry);
  task.rank = std::min(task.rank, rank);
  return task;
}

void Planner::rank(const Wishes& wishes) {
  const bool retries = std::exchange(retries_, wishes.terms.retries) != wishes.terms.retries;
  version_ = wishes.version;
  budget_ = wishes.terms.memory_budget;
  for (const auto& task : tasks_) {
    task->rank = {};
    task->is_barred = false;
    if (retries && task->state == State::Failed) task->state = State::Waiting;
  }
  seen_by_.clear();
  for (const ViewerWish& wish : wishes.viewers) seen_by_.push_back({wish.id, {}});

  for (auto& [instance, feed] : feeds_) {
    const format::SectionEntry* global = find_section(*feed.baked, format::kGlobalSection);
    feed.global = global != nullptr ? &claim(feed, *global, {Rank::Claim::Global}) : nullptr;
    const auto own = wishes.terms.scenes.find(instance);
    if (own == wishes.terms.scenes.end()) continue;
    const auto claim_named = [&, &named = feed](std::string_view name, int priority) {
      if (const format::SectionEntry* entry = find_section(*named.baked, name))
        claim(named, *entry, wanted(priority, 0));
    };
    for (const auto& [name, priority] : own->second.requests) claim_named(name, priority);
    for (const std::string& group : own->second.groups) claim_named(concat({format::kGlobalSection, "@", group}), 0);
    rank_cells(feed, own->second.groups, wishes);
  }
  std::ranges::stable_sort(tasks_, {}, &Task::rank);
}

void Planner::rank_cells(Feed& feed, const Groups& groups, const Wishes& wishes) {
  const Space scene(feed.setting.placement, DVec3(0));
  const double scale = feed.setting.placement.scale;
  for (std::size_t index = 0; index < wishes.viewers.size(); ++index) {
    const Viewer& viewer = wishes.viewers[index].viewer;
    if (viewer.instance != Instance() && viewer.instance.id != feed.setting.instance) continue;
    if (!feed.map) feed.map.emplace(*feed.baked);
    std::vector<const Task*>& seen = seen_by_[index].second;
    if (feed.global != nullptr) seen.push_back(feed.global);
    const double reach = std::max(viewer.load_radius, viewer.unload_radius) / scale;
    feed.map->each_near(scene.point_inside(viewer.position), reach, groups, [&](const auto& entry, double distance) {
      Rank rank = wanted(viewer.priority, distance * scale);
      if (rank.distance <= viewer.load_radius) return seen.push_back(&claim(feed, entry, rank));
      rank.claim = Rank::Claim::Kept;
      if (feed.tasks.contains(&entry)) claim(feed, entry, rank);
    });
  }
}

void Planner::end(Task& task, State state) {
  task.state = state;
  task.is_cancelled = task.is_orphan;
  task.section = nullptr;
  task.arrival = {};
  task.meanings = {};
  task.file.reset();
  task.assets = nullptr;
}

void Planner::drop(const std::shared_ptr<Task>& task, Orders& orders) {
  if (task->state == State::Live) {
    task->state = State::Leaving;
    return orders.letters.push_back({Letter::Kind::Release, task, nullptr, task->effort});
  }
  // The game may adopt one that it has been offered before it sees this.
  if (task->state != State::Offered) orders.letters.push_back({Letter::Kind::Cancelled, task});
  task->is_cancelled = true;
  if (task->state == State::Read) end(*task, State::Waiting);
}

// Drops the worst of the tasks from `after` on, if that frees enough.
bool Planner::make_room(std::size_t after, std::uint64_t bytes, Orders& orders) {
  std::size_t first = tasks_.size();
  std::uint64_t freed = 0;
  while (freed < bytes && first > after) {
    if (const Task& task = *tasks_[--first]; can_be_dropped(task)) freed += task.bytes + task.asset_bytes;
  }
  if (freed < bytes && after != 0) return false;
  for (; first < tasks_.size(); ++first) {
    if (!can_be_dropped(*tasks_[first])) continue;
    tasks_[first]->is_barred = true;
    drop(tasks_[first], orders);
  }
  return true;
}

void Planner::decide(std::uint64_t asset_bytes, std::size_t most_reads, Orders& orders) {
  std::uint64_t used = asset_bytes;
  std::size_t reads = 0;
  bool is_freeing = false;
  for (const auto& task : tasks_) {
    if (task->rank.claim == Rank::Claim::None && can_be_dropped(*task)) drop(task, orders);
    used += task->takes_memory() && !is_abandoned_read(*task) ? task->bytes : 0;
    reads += task->state == State::Reading ? 1 : 0;
    is_freeing |= is_on_its_way_out(*task) && task->state != State::Reading;
  }
  std::erase_if(tasks_, [&](const std::shared_ptr<Task>& task) {
    const bool is_over = !task->is_wanted() && !task->takes_memory();
    if (is_over) feeds_.at(task->instance.id).tasks.erase(task->entry);
    return is_over;
  });
  // What is on its way out may free assets too, so nothing more goes until that shows.
  if (used > budget_ && !is_freeing) make_room(0, used - budget_, orders);

  first_over_budget_.reset();
  for (std::size_t index = 0; index < tasks_.size() && reads < most_reads; ++index) {
    Task& task = *tasks_[index];
    const bool is_global = task.rank.claim == Rank::Claim::Global;
    if (task.state != State::Waiting || !(is_global || feeds_.at(task.instance.id).is_open())) continue;
    const std::uint64_t needed = used + task.bytes + task.asset_bytes;
    if (!is_global && (task.is_barred || needed > budget_)) {
      const auto worse = std::ranges::upper_bound(tasks_, task.rank, {}, &Task::rank) - tasks_.begin();
      if (task.is_barred || (!is_freeing && !make_room(worse, needed - budget_, orders)))
        first_over_budget_ = task.rank;
      break;
    }
    task.state = State::Reading;
    task.started = std::chrono::steady_clock::now();
    task.was_slow = false;
    orders.reads.push_back(tasks_[index]);
    used += task.bytes;
    ++reads;
  }
}

void Planner::count(const Task& task, StreamProgress& progress) const {
  if (!task.is_wanted()) return;
  const Task* global = task.state == State::Waiting ? feeds_.at(task.instance.id).global : nullptr;
  ++progress.wanted;
  if (task.state == State::Live) {
    ++progress.loaded;
  } else if (task.state == State::Failed || (global != nullptr && global->state == State::Failed)) {
    ++progress.failed;
  } else if (task.state == State::Waiting && first_over_budget_ && task.rank >= *first_over_budget_) {
    ++progress.over_budget;
  }
  progress.done = progress.wanted == progress.loaded + progress.failed + progress.over_budget;
}

Report Planner::report() const {
  Report report{version_, {.done = true}};
  bool is_busy = false;
  for (const auto& task : tasks_) {
    count(*task, report.progress);
    report.section_bytes += task->takes_memory() ? task->bytes : 0;
    is_busy |= task->takes_memory() && task->state != State::Live && !is_abandoned_read(*task);
  }
  report.progress.done &= !is_busy;
  for (const auto& [id, seen] : seen_by_) {
    StreamProgress& progress = report.viewers.emplace_back(ViewerReport{id, {.done = true}}).progress;
    for (const Task* task : seen) count(*task, progress);
  }
  return report;
}

}  // namespace kiln::detail

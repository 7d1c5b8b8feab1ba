#include "stream/loader.hpp"

#include <algorithm>

#include "journal/remember.hpp"
#include "kiln/clips.hpp"
#include "kiln/materials.hpp"
#include "kiln/meshes.hpp"
#include "kiln/scenes.hpp"
#include "platform/threads.hpp"

namespace kiln::detail {
namespace {

template <class... T>
std::vector<const BlobLayout*> layouts_of_blobs() {
  return {&BlobTraits<T>::layout...};
}

std::vector<std::uint64_t> ids_of_components(const BakedArchetype& archetype) {
  std::vector<std::uint64_t> ids;
  ids.reserve(archetype.layouts.size());
  for (const ComponentLayout* layout : archetype.layouts) ids.push_back(layout->id);
  return ids;
}

}  // namespace

Loader::Loader(WorldState& world, Mailbox& mailbox, const StreamerOptions& options)
    : world_(world),
      mailbox_(mailbox),
      slow_after_(options.slow_after),
      most_reads_(2 * std::max<std::size_t>(options.readers, 2)),
      blob_types_(layouts_of_blobs<Mesh, Material, MaterialList, Image, Skeleton, Clip, ClipList, Scene>()) {
  blob_types_.insert(blob_types_.end(), options.blob_types.begin(), options.blob_types.end());
  if (options.readers != 0) threads_.emplace_back([this] { run_rounds(); });
  for (unsigned reader = 0; reader < options.readers; ++reader) threads_.emplace_back([this] { run_reads(); });
}

Loader::~Loader() {
  {
    const std::lock_guard lock(reads_mutex_);
    is_stopping_ = true;
  }
  on_read_wanted_.notify_all();
  mailbox_.wake();
  for (std::thread& thread : threads_) thread.join();
}

void Loader::run_rounds() {
  run_in_background();
  while (!is_stopping_) {
    if (is_pause_wanted_) const std::lock_guard until_resumed(round_mutex_);
    if (!take_round() && !is_stopping_) mailbox_.await_sent(is_reading_);
  }
}

void Loader::run_reads() {
  run_in_background();
  for (std::unique_lock lock(reads_mutex_); !is_stopping_;) {
    if (!read_next(lock)) on_read_wanted_.wait(lock);
  }
}

bool Loader::work() {
  if (take_round()) {
    if (!threads_.empty()) mailbox_.wake();  // to go on from there
    return true;
  }
  std::unique_lock lock(reads_mutex_);
  return read_next(lock);
}

void Loader::pause() {
  is_pause_wanted_ = true;
  round_mutex_.lock();
  open_letters();
}

void Loader::resume() {
  for (auto& [instance, feed] : planner_.feeds()) feed.setting = feed.scene->setting();
  must_rank_ = true;
  is_pause_wanted_ = false;
  round_mutex_.unlock();
  mailbox_.wake();
}

void Loader::outdate() {
  ++epoch_;
  forecasts_.clear();
}

bool Loader::read_next(std::unique_lock<std::mutex>& lock) {
  if (reads_.empty()) return false;
  Letters answer = {{Letter::Kind::Read, std::move(reads_.front())}};
  reads_.pop_front();
  lock.unlock();
  read(*answer.front().task);
  mailbox_.send(answer, nullptr, true);
  lock.lock();
  return true;
}

// It leaves no file if that fails.
void Loader::read(Task& task) {
  if (task.is_cancelled) return;
  Result<SectionFile> file = SectionFile::open(task.catalog, *task.entry);
  Result<> sound = file ? file->read_all() : file.error();
  if (task.is_cancelled) return;
  task.assets = std::make_shared<AssetTable::Hold>(world_.assets, task.catalog);
  if (sound) sound = task.assets->add(elements_of(file->directory().assets()));
  if (sound) sound = hold_remembered_assets(*file, task.copy, world_.journal, *task.assets);
  if (sound) sound = task.assets->read_all(blob_types_);
  task.new_asset_bytes = task.assets->bytes_held_alone();
  if (sound) task.file = *std::move(file);
  if (!sound) task.error = sound.error();
}

bool Loader::take_round() {
  const std::unique_lock lock(round_mutex_, std::try_to_lock);
  if (!lock || is_pause_wanted_) return false;
  const bool had_letters = open_letters() || !litter_.empty();
  litter_.clear();
  must_decide_ |= must_rank_;
  if (std::exchange(must_rank_, false)) planner_.rank(wishes_);
  if (must_decide_) planner_.decide(world_.assets.bytes(), most_reads_, orders_);
  if (!orders_.reads.empty()) {
    const std::lock_guard reads_lock(reads_mutex_);
    reads_.insert(reads_.end(), orders_.reads.begin(), orders_.reads.end());
    orders_.reads.clear();
    on_read_wanted_.notify_all();
  }
  is_reading_ = notice_slow_reads();
  // What is staged now is offered in the next round, once the budget has been checked against its true size.
  const bool has_decided = must_decide_;
  if (has_decided || !orders_.letters.empty()) mailbox_.post(orders_.letters, planner_.report());
  must_decide_ = stage_next();
  return had_letters || has_decided || must_decide_;
}

bool Loader::open_letters() {
  must_rank_ |= mailbox_.receive(inbox_, wishes_);
  if (inbox_.empty()) return false;
  for (const Letter& letter : inbox_) open_letter(letter);
  inbox_.clear();
  return must_decide_ = true;
}

void Loader::open_letter(const Letter& letter) {
  using Kind = Letter::Kind;
  if (letter.enclosure != nullptr) litter_.push_back(letter.enclosure);
  if (letter.kind == Kind::Litter) return;
  Task& task = *letter.task;
  if (task.file) litter_.push_back(std::make_shared<Bytes>(task.file->body()));
  if (letter.kind == Kind::Released) return retire(task);
  if (letter.kind == Kind::Adopted) {
    task.state = Task::State::Live;
    task.is_cancelled = false;
    task.arrival = {};
    task.file.reset();
    task.assets = nullptr;
    if (is_global(*task.entry)) planner_.feeds().at(task.instance.id).setting.global = task.section;
    return;
  }
  if (task.is_cancelled) return Planner::end(task, Task::State::Waiting);
  if (!task.file) return fail(letter.task, task.error);

  task.state = Task::State::Read;
  task.section = nullptr;
  if (letter.kind == Kind::Read) task.asset_bytes = task.new_asset_bytes;
  for (std::size_t index = 0; letter.kind == Kind::Forecasted && task.epoch == epoch_ && index < task.forecasts.size();
       ++index)
    forecasts_[ids_of_components(task.file->archetypes()[index])] = task.forecasts[index];
}

void Loader::retire(Task& task) {
  const auto identify = [&](Entity entity) {
    const auto found =
        std::ranges::lower_bound(task.meanings, entity, {}, [](const auto& known) { return known.first; });
    return found != task.meanings.end() && found->first == entity ? found->second : Reference();
  };
  if (task.section->setting().remembers) remember(*task.section, world_.journal, identify);
  litter_.push_back(std::make_shared<Bytes>(task.section->file().body()));
  task.section->clear();
  Planner::end(task, Task::State::Waiting);
}

bool Loader::stage_next() {
  const auto next = std::ranges::find(planner_.tasks(), Task::State::Read, &Task::state);
  if (next != planner_.tasks().end()) stage(*next);
  return next != planner_.tasks().end();
}

void Loader::stage(const std::shared_ptr<Task>& task) {
  std::vector<const Forecast*> forecasts;
  std::vector<Archetype*> archetypes;
  for (const BakedArchetype& baked : task->file->archetypes()) {
    const auto known = forecasts_.find(ids_of_components(baked));
    if (known == forecasts_.end()) {
      task->state = Task::State::Forecasting;
      return orders_.letters.push_back({Letter::Kind::Forecast, task});
    }
    archetypes.push_back(forecasts.emplace_back(&known->second)->archetype);
  }

  const auto staged =
      Section::stage(*task->file, planner_.feeds().at(task->instance.id).setting, std::move(archetypes));
  Result<Recalled> recalled = staged ? recall(**staged, world_.journal, true) : staged.error();
  const Result<> opened = recalled ? (*staged)->open_all() : recalled.error();
  if (!opened) return fail(task, opened.error());
  Section& section = *(task->section = *staged);
  for (const Table* table : section.home().tables) {
    const Forecast& forecast = **std::ranges::find(forecasts, table->archetype, &Forecast::archetype);
    for (Chunk* chunk : table->chunks) forecast.promote(*chunk);
  }
  section.assets = task->assets;
  task->arrival = {&section, *std::move(recalled)};
  task->epoch = epoch_;
  task->state = Task::State::Offered;
  measure(*task);
  orders_.letters.push_back({Letter::Kind::Adopt, task, nullptr, task->effort});
}

void Loader::fail(const std::shared_ptr<Task>& task, Error error) {
  orders_.letters.push_back({Letter::Kind::Failed, task, std::make_shared<const Error>(std::move(error))});
  Planner::end(*task, Task::State::Failed);
}

// Whether any read is under way.
bool Loader::notice_slow_reads() {
  const auto now = std::chrono::steady_clock::now();
  bool is_reading = false;
  for (const auto& task : planner_.tasks()) {
    if (task->state != Task::State::Reading || task->was_slow) continue;
    is_reading = true;
    task->was_slow = now - task->started > slow_after_;
    if (task->was_slow) orders_.letters.push_back({Letter::Kind::Slow, task});
  }
  return is_reading;
}

}  // namespace kiln::detail

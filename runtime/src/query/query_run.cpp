#include "query/query_run.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

// Enough lanes to keep many threads busy, but for a large world no more than one for every few thousand rows.
constexpr std::size_t kWantedLanes = 64;
constexpr std::size_t kRowsPerLane = 2048;
constexpr std::size_t kMostJobLanes = 1024;

// About what a core's own cache holds. Prefetching what is there already only costs time.
constexpr std::size_t kCacheBytes = std::size_t{1} << 20;

}  // namespace

QueryRun& QueryRun::of(Query& query, const std::shared_ptr<Store>& store) {
  if (!query.run_ || query.run_->identity_.expired() || &query.run_->store_ != store.get()) {
    query.run_ = std::make_unique<QueryRun>(query.conditions_, store);
  }
  return *query.run_;
}

std::size_t QueryRun::start(const RunSettings& settings) {
  settings_ = settings;
  is_running_ = true;
  if (!selection_ || !selection_->restart(settings.signature.terms, last_run))
    selection_.emplace(store_, settings.signature.terms, conditions_, last_run);
  selection_->announce();
  lane_ends_.clear();
  now_ = last_run;
  if (!selection_->find_singletons(singletons_)) return 0;

  now_ = store_.begin_run();
  settings.indices ? split_indices() : split_chunks();
  if ((settings.signature.extent & kRecords) != 0 || settings.audience != nullptr) {
    commands_used_ = lane_ends_.size();
    commands_.resize(std::max(commands_.size(), commands_used_));
  }
  return lane_ends_.size();
}

void QueryRun::finish() {
  last_run = now_;
  is_running_ = false;
}

void QueryRun::find_candidates() {
  const std::size_t term_count = selection_->terms().size();
  if (parameters_ != settings_.signature.terms.data() || term_count_ != term_count) {
    parameters_ = settings_.signature.terms.data();
    term_count_ = term_count;
    archetypes_seen_ = 0;
    tables_version_ = 0;
    matches_.clear();
    components_.clear();
  }
  if (tables_version_ == store_.tables().version()) return;
  tables_version_ = store_.tables().version();

  const auto archetypes = store_.tables().archetypes();
  for (Components components; archetypes_seen_ < archetypes.size(); ++archetypes_seen_) {
    if (!selection_->matches(*archetypes[archetypes_seen_], components)) continue;
    matches_.push_back({archetypes[archetypes_seen_], components_.size()});
    components_.insert(components_.end(), components.data(), components.data() + term_count);
  }
  candidates_.clear();
  for (const Match& match : matches_) {
    for (const Table* table : match.archetype->tables()) {
      if (table->home->hidden) continue;
      for (Chunk* chunk : table->chunks) candidates_.push_back({chunk, components_.data() + match.components});
    }
  }
}

void QueryRun::split_chunks() {
  find_candidates();
  work_.clear();
  std::size_t total = 0;
  for (const Work& work : candidates_) {
    if (!selection_->admits(*work.chunk, work.components)) continue;
    work_.push_back(work);
    total += work.chunk->live_count();
  }
  std::size_t row_bytes = 0;
  for (const Term& term : settings_.signature.terms) row_bytes += term.fetch == Fetch::Values ? term.layout->size : 0;
  outgrows_cache_ = total * row_bytes > kCacheBytes;

  const std::size_t share = std::min(total / kWantedLanes, kRowsPerLane);
  for (std::size_t index = 0, rows = 0; settings_.parallel && index + 1 < work_.size(); ++index) {
    rows += work_[index].chunk->live_count();
    if (rows < share) continue;
    lane_ends_.push_back(index + 1);
    rows = 0;
  }
  if (!work_.empty()) lane_ends_.push_back(work_.size());
}

void QueryRun::split_indices() {
  const std::size_t count = *settings_.indices;
  if (count == 0) return;
  settings_.batch = std::clamp<std::size_t>(settings_.batch, 1, count);
  const std::size_t share = settings_.batch * ((count - 1) / settings_.batch / kMostJobLanes + 1);
  for (std::size_t end = share; settings_.parallel && end < count; end += share) lane_ends_.push_back(end);
  lane_ends_.push_back(count);
}

void QueryRun::run_lane(std::size_t lane, Body body) {
  const LaneContext context{.store = &store_,
                            .now = now_,
                            .time = settings_.time,
                            .lane = {settings_.first_lane + static_cast<std::uint32_t>(lane)},
                            .commands = lane < commands_used_ ? &commands_[lane] : nullptr,
                            .audience = settings_.audience,
                            .arena = settings_.arena,
                            .singletons = singletons_.data()};
  const std::size_t end = lane_ends_[lane];
  std::size_t next = lane != 0 ? lane_ends_[lane - 1] : 0;
  if (settings_.indices) {
    for (; next < end; next += settings_.batch) run_once(context, next, std::min(end, next + settings_.batch), body);
  } else {
    for (; next < end; ++next)
      selection_->run(*work_[next].chunk, work_[next].components, context, body, look_ahead(next));
  }
}

// Even into another lane: executors mostly give neighbouring lanes to one thread.
ReadAhead QueryRun::look_ahead(std::size_t current) const {
  ReadAhead ahead(work_[current].chunk->rows());
  if (!outgrows_cache_ || current + 1 == work_.size()) return ahead;
  for (std::size_t offset = 0; current + 3 < work_.size() && offset < sizeof(Chunk); offset += ReadAhead::kLine)
    __builtin_prefetch(reinterpret_cast<const std::byte*>(work_[current + 3].chunk) + offset);
  if (current + 2 < work_.size()) selection_->prefetch_slots(*work_[current + 2].chunk, work_[current + 2].components);
  // Only a function of single entities cannot tell how long its runs are.
  const bool takes_slices = (settings_.signature.extent & kEntity) != 0 && store_.observer() == nullptr;
  selection_->prefetch_columns(*work_[current + 1].chunk, work_[current + 1].components,
                               takes_slices ? &ahead : nullptr);
  return ahead;
}

}  // namespace kiln::detail

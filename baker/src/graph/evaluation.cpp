#include "graph/evaluation.hpp"

#include <fmt/core.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/threads.hpp"
#include "graph/recent_records.hpp"
#include "graph/recording.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

// A larger output is made again when it is needed, since a record is read whenever its step is checked.
constexpr std::size_t kLargestKeptOutput = std::size_t{32} << 20;

unsigned thread_number() {
  static std::atomic<unsigned> threads = 0;
  thread_local const unsigned number = threads++;
  return number;
}

ContentHash fingerprint_in(const StepUse& use) {
  return use.node != nullptr ? use.node->fingerprint : use.sight->fingerprint;
}

class IndexedPayloads final : public Decoder::Payloads {
 public:
  IndexedPayloads(PayloadStore& store, const PayloadIndex& index) : store_(store), index_(index) {}
  Payload next(const ContentHash& hash, std::size_t size) override { return store_.get(index_, next_++, hash, size); }

 private:
  PayloadStore& store_;
  const PayloadIndex& index_;
  std::size_t next_ = 0;
};

}  // namespace

void Evaluation::once(Once& turn, FunctionRef<void()> work) {
  const auto guarded = [&] {
    graph_.abandonment_.check();
    try {
      work();
    } catch (const Undecodable&) {
      if (store_ != nullptr) graph_.abandonment_.abandon(Abandoned::Cause::CacheUnsound);
      graph_.abandonment_.note_failure();
      throw;
    } catch (const std::exception&) {
      graph_.abandonment_.note_failure();
      throw;
    }
  };
  if (effort_ == Effort::Run) return turn.run(guarded);
  if (!turn.look_up(guarded)) throw WouldRun();
}

void Evaluation::evaluate() {
  if (effort_ == Effort::LookUp && node_.must_run) throw WouldRun();
  once(node_.evaluation, [&] { evaluate_now(); });
}

void Evaluation::evaluate_afresh() {
  is_afresh_ = true;
  once(node_.evaluation, [&] { evaluate_now(); });
}

void Evaluation::evaluate_now() {
  const bool is_cached = store_ != nullptr && node_.is_step();
  StepContext context(graph_, &node_, effort_, is_cached);
  if (node_.is_step()) node_.span = {now(), 0, thread_number()};
  if (is_cached) step_.type->lead(step_.step, context);
  const std::size_t lead_uses = context.uses_.size();
  const bool was_found = is_cached && look_up(context);
  for (const StepUse& use : context.uses_) {
    if (use.sight != nullptr && (was_found || effort_ == Effort::LookUp)) graph_.snapshot_.spare(*use.sight);
  }
  if (was_found) return finish();

  if (node_.is_step()) node_.must_run = true;
  run(context);
  node_.diagnostics = std::move(context.diagnostics_);
  node_.needs_soundness = context.needs_soundness_;
  node_.is_unrepeatable = context.is_unrepeatable_;
  node_.uses = std::move(context.uses_);
  node_.has_errors = context.inherited_errors_ || node_.diagnostics.error_count() != 0;
  if (store_ != nullptr && node_.keep != Keep::Nothing) keep(lead_uses);
  node_.completion.set_done();
  finish();
}

void Evaluation::finish() {
  node_.lookup.reset();
  if (!node_.is_step()) return;
  node_.span.end = now();
  graph_.count_done();
}

// If a step that is waiting for this one throws, TBB cancels all loops below it. These must not be among them.
void Evaluation::run(StepContext& context) {
  if (!node_.is_step()) {
    node_.output = step_.type->run(step_.step, context);
  } else {
    if (effort_ == Effort::LookUp) throw WouldRun();
    tbb::task_group_context own(tbb::task_group_context::isolated);
    try {
      tbb::task_group(own).run_and_wait([&] { node_.output = step_.type->run(step_.step, context); });
    } catch (const OutOfMemory&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw OutOfMemory(fmt::format("the step \"{}\" for {}", step_.type->kind.name, in_quotes(node_.subject)));
    }
    node_.has_run = true;
  }
  // A custom baker may have caught what was to end the run.
  graph_.abandonment_.check();
}

void Evaluation::complete() {
  once(node_.completion, [&] {
    StepContext context(graph_, &node_, effort_);
    if (node_.stored) {
      IndexedPayloads payloads(*graph_.payloads_, node_.stored->payloads);
      Decoder decoder(node_.stored->bytes, &context, &payloads);
      node_.output = step_.type->decode(decoder);
      node_.stored.reset();
    } else {
      const double start = now();
      run(context);
      require_sound(node_.output != nullptr);  // or it would have had no record
      node_.span = {start, now(), thread_number()};
    }
  });
}

bool Evaluation::look_up(StepContext& context) {
  if (!node_.lookup || is_afresh_) {
    Encoder lead(Encoder::Purpose::HashOnly);
    lead(graph_.caching_.identity, node_.key);
    for (const StepUse& use : flatten(context.uses_).uses) lead(fingerprint_in(use));
    node_.lookup = std::make_unique<Lookup>(Lookup{lead.hash()});
  }
  if (!graph_.caching_.believes_records) return false;
  const RecentRecords* recent = graph_.caching_.recent;
  node_.record.was_recent = recent != nullptr && adopt_from(recent->find(node_.lookup->name), Tier::Local, context);
  if (node_.record.was_recent || adopt_from(records_in(Tier::Local), Tier::Local, context)) return true;
  if (!store_->can_read(Tier::Shared)) return false;
  if (effort_ == Effort::LookUp || node_.lookup->shared)
    return adopt_from(records_in(Tier::Shared), Tier::Shared, context);

  // This keeps a core waiting, which a light step is worth only while the server mostly has them.
  constexpr int kMissesForAHit = 4;
  std::atomic<int>& credit = graph_.waiting_credit_;
  if (!step_.type->kind.is_heavy && credit <= 0) return false;
  const bool was_found = adopt_from(records_in(Tier::Shared), Tier::Shared, context);
  credit += was_found ? kMissesForAHit : credit > 0 ? -1 : 0;
  return was_found;
}

const RecordList& Evaluation::records_in(Tier tier) {
  std::optional<RecordList>& list = tier == Tier::Local ? node_.lookup->local : node_.lookup->shared;
  if (!list) list.emplace(store_->get_record(tier, node_.lookup->name));
  return *list;
}

void Evaluation::note_record(const Bytes& bytes) {
  if (bytes.size() <= RecentRecords::kLargestRecord) node_.record = {node_.lookup->name, bytes};
}

bool Evaluation::adopt_from(const RecordList& list, Tier tier, StepContext& context) {
  for (const std::string_view bytes : list.records()) {
    std::optional<StepRecord> sound = decoded<StepRecord>(list.share(bytes));
    if (!sound) continue;
    StepRecord& record = *sound;
    std::vector<StepUse> uses = context.uses_;
    if (!holds(record, context, uses)) continue;
    if (graph_.caching_.checks_payloads && !graph_.payloads_->has_all(record.payloads)) continue;

    const Lookup& lookup = *node_.lookup;
    if (tier == Tier::Shared) {
      store_->put_record(Tier::Local, lookup.name, records_in(Tier::Local).with(bytes).span());
    } else if (graph_.caching_.shares_hits && store_->can_write(Tier::Shared) &&
               !records_in(Tier::Shared).has(record.identity)) {
      for (const ContentHash& object : record.payloads.objects) store_->share_object(object);
      store_->put_record(Tier::Shared, lookup.name, records_in(Tier::Shared).with(bytes).span(),
                         record.payloads.objects);
    }

    note_record(list.share(bytes));
    node_.was_cached = true;
    node_.must_run = false;
    node_.fingerprint = record.fingerprint;
    node_.needs_soundness = record.needs_soundness;
    node_.has_errors = std::ranges::any_of(uses, [](const StepUse& use) { return use.node && use.node->has_errors; });
    node_.uses = std::move(uses);
    for (Diagnostic& warning : record.warnings) node_.diagnostics.add(std::move(warning));
    for (auto& [file, where] : record.uses) node_.diagnostics.note_use(std::move(file), std::move(where));
    if (record.output && step_.type->decode != nullptr)
      node_.stored = std::make_unique<StoredOutput>(StoredOutput{list, *record.output, std::move(record.payloads)});
    return true;
  }
  return false;
}

bool Evaluation::holds(const StepRecord& record, const StepContext& context, std::vector<StepUse>& uses) {
  const auto is_unsound = [&](std::size_t from) {
    return record.needs_soundness && std::any_of(uses.begin() + static_cast<std::ptrdiff_t>(from), uses.end(),
                                                 [](const StepUse& use) { return use.node && use.node->has_errors; });
  };
  if (is_unsound(0)) return false;
  for (std::span<const Dependency> rest = record.dependencies; !rest.empty();) {
    const auto end = std::ranges::upper_bound(rest, rest.front().wave, {}, &Dependency::wave);
    const std::size_t before = uses.size();
    if (!wave_holds({rest.begin(), end}, context, uses) || is_unsound(before)) return false;
    rest = {end, rest.end()};
  }
  return true;
}

bool Evaluation::wave_holds(std::span<const Dependency> wave, const StepContext& context, std::vector<StepUse>& uses) {
  const std::uint32_t number = uses.empty() ? 0 : uses.back().wave + 1;
  std::vector<std::shared_ptr<const void>> made;
  std::vector<AnyStep> steps;
  for (const Dependency& dependency : wave) {
    if (dependency.look) {
      const Sight& sight = graph_.snapshot_.see(*dependency.look, dependency.name);
      if (sight.fingerprint != dependency.fingerprint) return false;
      uses.push_back({nullptr, &sight, number});
      continue;
    }
    Decoder key(dependency.name);
    const auto& types = graph_.caching_.types;
    const auto type = std::ranges::find(types, key.get<std::string_view>(), [](auto* one) { return one->kind.name; });
    if (type == types.end()) return false;
    steps.push_back({*type, made.emplace_back((*type)->from_key(key)).get()});
  }
  const std::vector<StepNode*> nodes = graph_.get_all(steps, context, effort_, false);
  auto node = nodes.begin();
  for (const Dependency& dependency : wave) {
    if (dependency.look) continue;
    if ((*node)->fingerprint != dependency.fingerprint) return false;
    uses.push_back({*node++, nullptr, number});
  }
  return true;
}

void Evaluation::keep(std::size_t lead_uses) {
  const bool has_output = node_.keep == Keep::Output;
  Encoder output(has_output ? Encoder::Purpose::Bytes : Encoder::Purpose::HashOnly);
  if (node_.output) step_.type->encode(node_.output.get(), output);
  node_.fingerprint = node_.output ? output.hash() : ContentHash();
  if (!node_.is_step() || !node_.output) return;

  std::optional<StepRecord> record = record_of(node_, lead_uses, graph_.snapshot_);
  if (!record) return;
  if (has_output && output.text().size() <= kLargestKeptOutput) {
    std::optional<PayloadIndex> payloads = graph_.payloads_->put(output.payloads());
    if (!payloads) return;
    for (const Payload& payload : output.spare_payloads()) payload.release();
    record->output = output.text();
    record->payloads = *std::move(payloads);
  }
  graph_.abandonment_.check();

  const Lookup& lookup = *node_.lookup;
  const Bytes bytes = encoded(*record);
  note_record(bytes);
  if (store_->can_write(Tier::Local))
    store_->put_record(Tier::Local, lookup.name, records_in(Tier::Local).with(bytes.text()).span());
  if (!store_->can_write(Tier::Shared)) return;
  // Those of other steps may have come from the local cache.
  for (const ContentHash& object : record->payloads.objects) store_->share_object(object);
  if (!graph_.caching_.believes_records) records_in(Tier::Shared);  // to keep those of other branches
  store_->put_record(Tier::Shared, lookup.name, lookup.shared.value_or(RecordList()).with(bytes.text()).span(),
                     record->payloads.objects);
}

double Evaluation::now() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - graph_.settings_.start).count();
}

}  // namespace kiln::baker

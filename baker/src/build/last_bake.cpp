#include "build/last_bake.hpp"

#include <string_view>
#include <system_error>

#include "graph/codec.hpp"
#include "store/code_identity.hpp"

namespace kiln::baker {

// The past is to outlast Kiln's own changes, so as to explain them: its name must change when its layout does.
BakeMemory::BakeMemory(Store& store, const Selected& selected, const BakeOptions& options) : store_(store) {
  using namespace std::string_view_literals;
  const std::string& root = selected.root.native();
  last_bake_ = hash_of("last bake"sv, kiln_identity(), root, selected.files, selected.folders, options.target);
  recent_records_ = hash_of("recent records"sv, last_bake_);
  past_bakes_ = hash_of("past bakes 1"sv, root, options.target);
  plain_past_bakes_ = hash_of("past bakes 1"sv, root, std::string());
  std::error_code ignored;
  ledger_ = hash_of("ledger"sv, kiln_identity(), std::filesystem::absolute(options.output, ignored).native());
}

template <class T>
T BakeMemory::load(const ContentHash& name) const {
  return decoded<T>(store_.get_record(Tier::Local, name)).value_or(T());
}

LastBake BakeMemory::last_bake() const {
  return load<LastBake>(last_bake_);
}

PastBakes BakeMemory::past_bakes() const {
  auto past = load<PastBakes>(past_bakes_);
  return past.entries.empty() ? load<PastBakes>(plain_past_bakes_) : std::move(past);
}

OutputLedger BakeMemory::ledger() const {
  return load<OutputLedger>(ledger_);
}

RecentRecords BakeMemory::recent_records() const {
  return RecentRecords(store_.get_record(Tier::Local, recent_records_));
}

void BakeMemory::keep(const LastBake& last) const {
  store_.put_record(Tier::Local, last_bake_, encoded(last).span());
}

void BakeMemory::keep(const PastBakes& past) const {
  store_.put_record(Tier::Local, past_bakes_, encoded(past).span());
}

void BakeMemory::keep(const OutputLedger& ledger) const {
  store_.put_record(Tier::Local, ledger_, encoded(ledger).span());
}

void BakeMemory::keep_records_of(std::span<const StepNode* const> nodes) const {
  if (const std::optional<Bytes> bytes = RecentRecords::renew(nodes))
    store_.put_record(Tier::Local, recent_records_, bytes->span());
}

}  // namespace kiln::baker

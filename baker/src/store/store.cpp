#include "store/store.hpp"

#include "store/cancellation.hpp"
#include "store/entry.hpp"
#include "store/local_tier.hpp"

namespace kiln::baker {

struct Store::State {
  Cancellation cancel;
  std::optional<LocalTier> local;
};

Store::Store(const CacheOptions& options, const std::atomic<bool>* cancel) : state_(std::make_unique<State>()) {
  state_->cancel = {cancel};
  if (!options.folder.empty()) state_->local.emplace(options.folder, options.max_size, state_->cancel);
}

Store::~Store() = default;

bool Store::can_read(Tier tier) const {
  return tier == Tier::Local && state_->local && !state_->cancel.requested();
}

bool Store::can_write(Tier tier) const {
  return can_read(tier) && state_->local->can_write();
}

std::optional<Bytes> Store::get_object(const ContentHash& name) {
  return can_read(Tier::Local) ? state_->local->read_content({EntryKind::Object, name}) : std::nullopt;
}

void Store::fetch_objects(std::span<const ContentHash> /*names*/) {}

bool Store::put_object(const ContentHash& name, std::span<const std::byte> bytes) {
  const EntryKey key{EntryKind::Object, name};
  if (can_read(Tier::Local) && state_->local->read_entry(key)) return true;
  const auto entry = can_write(Tier::Local) ? pack_entry(key, bytes, state_->cancel) : std::nullopt;
  return entry && state_->local->write_entry(key, entry->span());
}

void Store::share_object(const ContentHash& /*name*/) {}

std::optional<Bytes> Store::get_record(Tier tier, const ContentHash& name) {
  return can_read(tier) ? state_->local->read_content({EntryKind::Record, name}) : std::nullopt;
}

void Store::put_record(Tier tier, const ContentHash& name, std::span<const std::byte> bytes,
                       std::span<const ContentHash> /*objects*/) {
  const EntryKey key{EntryKind::Record, name};
  const auto entry = can_write(tier) ? pack_entry(key, bytes, state_->cancel) : std::nullopt;
  if (entry) state_->local->write_entry(key, entry->span());
}

void Store::flush() {}

std::vector<std::string> Store::finish() {
  std::string warning = state_->local ? state_->local->finish() : "";
  if (warning.empty()) return {};
  return {warning};
}

}  // namespace kiln::baker

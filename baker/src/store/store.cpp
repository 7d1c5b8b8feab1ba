#include "store/store.hpp"

#include <set>
#include <utility>

#include "store/cancellation.hpp"
#include "store/entry.hpp"
#include "store/local_tier.hpp"
#include "store/shared_tier.hpp"

namespace kiln::baker {
namespace {

// A smaller entry is sent in less time than it takes to ask whether the server has it.
constexpr std::size_t kWorthAskingAbout = 128 << 10;

}  // namespace

struct Store::State {
  Cancellation cancel;
  std::optional<LocalTier> local;
  std::optional<SharedTier> shared;
};

Store::Store(const CacheOptions& options, const std::atomic<bool>* cancel) : state_(std::make_unique<State>()) {
  state_->cancel = {cancel};
  if (!options.folder.empty()) state_->local.emplace(options.folder, options.max_size, state_->cancel);
  if (!options.remote.empty()) state_->shared.emplace(options, state_->cancel);
}

Store::~Store() = default;

bool Store::can_read(Tier tier) const {
  if (tier == Tier::Shared) return state_->shared && state_->shared->can_read();
  return state_->local && !state_->cancel.requested();
}

bool Store::can_write(Tier tier) const {
  return can_read(tier) && (tier == Tier::Shared ? state_->shared->can_write() : state_->local->can_write());
}

std::optional<Bytes> Store::get_object(const ContentHash& name) {
  const EntryKey key{EntryKind::Object, name};
  if (auto content = can_read(Tier::Local) ? state_->local->read_content(key) : std::nullopt) return content;
  const auto found = can_read(Tier::Shared) ? state_->shared->download(key) : std::nullopt;
  if (!found) return std::nullopt;
  if (can_write(Tier::Local)) state_->local->write_entry(key, {found->entry.span()});
  return found->content;
}

void Store::fetch_objects(std::span<const ContentHash> names) {
  if (!can_read(Tier::Shared) || !can_write(Tier::Local)) return;
  std::vector<EntryKey> lacking;
  for (const ContentHash& name : std::set(names.begin(), names.end())) {
    const EntryKey key{EntryKind::Object, name};
    if (!state_->local->has_file(key)) lacking.push_back(key);
  }
  state_->shared->download_all(
      lacking, [&](const EntryKey& key, const Bytes& entry) { state_->local->write_entry(key, {entry.span()}); });
}

bool Store::put_object(const ContentHash& name, std::span<const std::byte> bytes) {
  const EntryKey key{EntryKind::Object, name};
  const bool upload = can_write(Tier::Shared) && state_->shared->uploads().needs_object(name);
  auto entry = can_read(Tier::Local) ? state_->local->read_entry(key) : std::nullopt;
  bool kept = entry.has_value();
  if (!kept && can_write(Tier::Local) && bytes.size() <= kMaxEntryContent)
    kept = state_->local->write_entry(key, {plain_entry_header(name, bytes.size()), bytes});
  if (upload) {
    entry = entry ? compressed_entry(key, *entry, state_->cancel) : pack_entry(key, bytes, state_->cancel);
    const bool ask_first = !entry || (entry->size() >= kWorthAskingAbout && !state_->shared->has_damage());
    state_->shared->uploads().add_object(name, entry.value_or(Bytes()), ask_first);
  }
  return kept;
}

void Store::share_object(const ContentHash& name) {
  if (!can_write(Tier::Shared) || !state_->shared->uploads().needs_object(name)) return;
  const EntryKey key{EntryKind::Object, name};
  auto entry = can_read(Tier::Local) ? state_->local->read_entry(key) : std::nullopt;
  if (entry) entry = compressed_entry(key, *entry, state_->cancel);
  state_->shared->uploads().add_object(name, entry.value_or(Bytes()), !entry || !state_->shared->has_damage());
}

std::optional<Bytes> Store::get_record(Tier tier, const ContentHash& name) {
  if (!can_read(tier)) return std::nullopt;
  const EntryKey key{EntryKind::Record, name};
  if (tier == Tier::Local) return state_->local->read_content(key);
  const auto found = state_->shared->download(key);
  return found ? std::optional(found->content) : std::nullopt;
}

void Store::put_record(Tier tier, const ContentHash& name, std::span<const std::byte> bytes,
                       std::span<const ContentHash> objects) {
  const EntryKey key{EntryKind::Record, name};
  auto entry = can_write(tier) ? pack_entry(key, bytes, state_->cancel) : std::nullopt;
  if (!entry) return;
  if (tier == Tier::Local) {
    state_->local->write_entry(key, {entry->span()});
  } else {
    state_->shared->uploads().add_record(name, *std::move(entry), objects);
  }
}

void Store::flush() {
  if (state_->shared) state_->shared->uploads().flush();
}

std::vector<std::string> Store::finish() {
  std::vector<std::string> warnings;
  if (state_->local) warnings.push_back(state_->local->finish());
  if (state_->shared) warnings.push_back(state_->shared->finish());
  std::erase(warnings, "");
  return warnings;
}

}  // namespace kiln::baker

#include "load/asset_table.hpp"

#include <algorithm>
#include <utility>

#include "base/fault_in.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

std::pair<std::uint64_t, ContentHash> version_of(const format::Asset& asset) {
  return {asset.id(), hash_of(*asset.content())};
}

std::string_view type_name_of(const format::Asset& asset, const Catalog& catalog) {
  const format::BlobType* type = catalog.type_of(asset);
  return type != nullptr ? text_of(type->name()) : "";
}

}  // namespace

AssetTable::Hold::~Hold() {
  const std::lock_guard lock(table_.mutex_);
  for (const auto& [id, entry] : entries_) table_.count(entry, false);
}

std::vector<std::uint64_t> AssetTable::Hold::ids() const {
  std::vector<std::uint64_t> ids;
  ids.reserve(entries_.size());
  for (const auto& [id, entry] : entries_) ids.push_back(id);
  return ids;
}

std::uint64_t AssetTable::Hold::bytes_held_alone() const {
  const std::lock_guard lock(table_.mutex_);
  std::uint64_t bytes = 0;
  for (const auto& [id, entry] : entries_) bytes += entry->holders == 1 ? entry->asset->size() : 0;
  return bytes;
}

// Blobs may need each other in a circle, so a hold counts for all that it reaches, and no blob holds another.
Result<> AssetTable::Hold::add(std::span<const std::uint64_t> ids) {
  std::vector<std::uint64_t> waiting(ids.begin(), ids.end());
  while (!waiting.empty()) {
    const std::uint64_t id = waiting.back();
    waiting.pop_back();
    if (entries_.contains(id)) continue;
    const format::Asset* asset = catalog_->find_asset(id);
    if (asset == nullptr || asset->id() != id) return damaged(format::kCatalogFile, "an asset in use is absent");
    Result<std::shared_ptr<Entry>> entry = table_.acquire(*asset, catalog_);
    if (!entry) return entry.error();
    entries_.emplace(id, *std::move(entry));
    const auto needs = elements_of(asset->needs());
    waiting.insert(waiting.end(), needs.begin(), needs.end());
  }
  return {};
}

Result<> AssetTable::Hold::add_known(std::span<const std::uint64_t> ids) {
  std::vector<std::uint64_t> known;
  for (const std::uint64_t id : ids) {
    if (const format::Asset* asset = catalog_->find_asset(id)) known.push_back(asset->id());
  }
  return add(known);
}

// A blob that is of the program's type in name alone is left for read() to refuse.
Result<> AssetTable::Hold::read_all(std::span<const BlobLayout* const> types) const {
  for (const auto& [id, entry] : entries_) {
    if (entry->is_read) continue;
    const BlobStore& blobs = entry->catalog->blobs();
    const auto named = std::ranges::find(types, type_name_of(*entry->asset, *entry->catalog), &BlobLayout::name);
    const BlobLayout* type = named != types.end() && blobs.check_type(*entry->asset, **named) ? *named : nullptr;
    fault_in(entry->blob->bytes.span());
    if (Result<> sound = blobs.check(*entry->asset, *entry->blob, type); !sound) return sound;
    if (type != nullptr) entry->checked_as.store(type, std::memory_order_release);
    entry->is_read = true;
  }
  return {};
}

Result<std::shared_ptr<AssetTable::Entry>> AssetTable::acquire(const format::Asset& asset,
                                                               const std::shared_ptr<const Catalog>& catalog) {
  std::shared_ptr<OpenBlob> blob;
  while (true) {
    {
      const std::lock_guard lock(mutex_);
      auto held = held_.find(version_of(asset));
      if (held == held_.end() && blob != nullptr)
        held = held_.emplace(version_of(asset), new Entry{catalog, &asset, blob}).first;
      if (held != held_.end()) {
        count(held->second, true);
        return held->second;
      }
    }
    Result<std::shared_ptr<OpenBlob>> opened = catalog->blobs().open(asset);
    if (!opened) return opened.error();
    blob = *std::move(opened);
    if (catalog->checksums() != Checksums::OnLoad) continue;
    if (Result<> sound = catalog->blobs().check(asset, *blob, nullptr); !sound) return sound.error();
  }
}

void AssetTable::count(const std::shared_ptr<Entry>& entry, bool holds) {
  if (holds ? entry->holders++ != 0 : --entry->holders != 0) return;
  holds ? bytes_ += entry->asset->size() : bytes_ -= entry->asset->size();
  news_.push_back(entry);
  has_news_ = true;
}

std::shared_ptr<const void> AssetTable::publish_one() {
  std::unique_lock lock(mutex_);
  if (news_.empty()) return nullptr;
  std::shared_ptr<Entry> entry = std::move(news_.front());
  news_.pop_front();
  has_news_ = !news_.empty();
  const bool is_held = entry->holders != 0;
  const auto held = held_.find(version_of(*entry->asset));
  if (!is_held && held != held_.end() && held->second == entry) held_.erase(held);
  lock.unlock();

  if (std::exchange(entry->is_published, is_held) != is_held) is_held ? show(entry) : withdraw(entry);
  return entry;
}

void AssetTable::show(const std::shared_ptr<Entry>& entry) {
  entry->hidden = std::exchange(published_[entry->asset->id()], entry);
  tell(entry->hidden != nullptr ? AssetEvent::Kind::Replaced : AssetEvent::Kind::Loaded, *entry);
}

void AssetTable::withdraw(const std::shared_ptr<Entry>& entry) {
  const auto latest = published_.find(entry->asset->id());
  const bool was_seen = latest->second == entry;
  if (was_seen && entry->hidden == nullptr) {
    tell(AssetEvent::Kind::Unloading, *entry);
    published_.erase(latest);
    return;
  }
  std::shared_ptr<Entry>* link = &latest->second;
  while (*link != entry) link = &(*link)->hidden;
  *link = std::exchange(entry->hidden, nullptr);
  if (was_seen) tell(AssetEvent::Kind::Replaced, *latest->second);
}

void AssetTable::tell(AssetEvent::Kind kind, const Entry& entry) const {
  if (listeners.empty()) return;
  const format::Asset& asset = *entry.asset;
  listeners.tell(
      {kind, {asset.id()}, text_of(asset.path()), type_name_of(asset, *entry.catalog), hash_of(*asset.content())});
}

const Bytes* AssetTable::read(Asset asset, const BlobLayout* type, Reporter& reporter) {
  const auto found = published_.find(asset.id);
  if (found == published_.end()) return nullptr;
  Entry& entry = *found->second;
  if (type != nullptr && entry.checked_as.load(std::memory_order_acquire) == type) return &entry.blob->bytes;

  const format::BlobType* baked = entry.catalog->type_of(*entry.asset);
  if (entry.is_damaged) return nullptr;
  const BlobStore& blobs = entry.catalog->blobs();
  if (type != nullptr) {
    if (entry.refused_as == type || baked == nullptr || text_of(baked->name()) != type->name) return nullptr;
    if (const Result<> fits = blobs.check_type(*entry.asset, *type); !fits) {
      if (entry.refused_as.exchange(type) == nullptr) reporter.fault(fits.error());
      return nullptr;
    }
  }
  if (const Result<> sound = blobs.check(*entry.asset, *entry.blob, type); !sound) {
    if (!entry.is_damaged.exchange(true)) reporter.fault(sound.error());
    return nullptr;
  }
  if (type != nullptr) entry.checked_as.store(type, std::memory_order_release);
  return &entry.blob->bytes;
}

}  // namespace kiln::detail

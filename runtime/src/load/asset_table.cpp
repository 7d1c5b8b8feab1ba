#include "load/asset_table.hpp"

#include <algorithm>
#include <vector>

#include "load/directory.hpp"

namespace kiln::detail {

AssetTable::Hold::~Hold() {
  for (const std::uint64_t id : ids_) {
    const auto entry = table_.find(id, *catalog_);
    if (--entry->second.holders == 0) table_.entries_.erase(entry);
  }
}

// Blobs may need each other in a circle, so a hold counts for all that it reaches, and no blob holds another.
Result<> AssetTable::Hold::add(std::span<const std::uint64_t> ids) {
  std::vector<std::uint64_t> waiting(ids.begin(), ids.end());
  while (!waiting.empty()) {
    const std::uint64_t id = waiting.back();
    waiting.pop_back();
    if (ids_.contains(id)) continue;
    const format::Asset* asset = catalog_->find_asset(id);
    if (asset == nullptr || asset->id() != id) return damaged(format::kCatalogFile, "an asset in use is absent");
    if (Result<> held = table_.acquire(*asset, *catalog_); !held) return held;
    ids_.insert(id);
    const auto needs = elements_of(asset->needs());
    waiting.insert(waiting.end(), needs.begin(), needs.end());
  }
  return {};
}

AssetTable::Entries::iterator AssetTable::find(std::uint64_t id, const Catalog& catalog) {
  const auto [first, last] = entries_.equal_range(id);
  const auto entry = std::find_if(first, last, [&](const auto& other) { return other.second.catalog == &catalog; });
  return entry != last ? entry : entries_.end();
}

Result<> AssetTable::acquire(const format::Asset& asset, const Catalog& catalog) {
  auto entry = find(asset.id(), catalog);
  if (entry == entries_.end()) {
    Result<std::shared_ptr<OpenBlob>> blob = catalog.blobs().open(asset);
    if (!blob) return blob.error();
    if (catalog.checksums() == Checksums::OnLoad) {
      if (Result<> sound = catalog.blobs().check(asset, **blob, nullptr); !sound) return sound;
    }
    entry = entries_.emplace(std::piecewise_construct, std::tuple(asset.id()), std::tuple());
    entry->second.catalog = &catalog;
    entry->second.asset = &asset;
    entry->second.blob = *std::move(blob);
  }
  ++entry->second.holders;
  return {};
}

const Bytes* AssetTable::read(Asset asset, const BlobLayout* type, Reporter& reporter) {
  const auto found = entries_.find(asset.id);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (type != nullptr && entry.checked_as.load(std::memory_order_acquire) == type) return &entry.blob->bytes;

  const format::BlobType* baked = entry.catalog->type_of(*entry.asset);
  if (entry.failed || (type != nullptr && (baked == nullptr || text_of(baked->name()) != type->name))) return nullptr;
  const BlobStore& blobs = entry.catalog->blobs();
  Result<> sound = type != nullptr ? blobs.check_type(*entry.asset, *type) : Result<>();
  if (sound) sound = blobs.check(*entry.asset, *entry.blob, type);
  if (!sound) {
    if (!entry.failed.exchange(true)) reporter.fault(sound.error());
    return nullptr;
  }
  if (type != nullptr) entry.checked_as.store(type, std::memory_order_release);
  return &entry.blob->bytes;
}

}  // namespace kiln::detail

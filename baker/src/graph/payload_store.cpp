#include "graph/payload_store.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/soundness.hpp"
#include "kiln/blob_layout.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kBundleSize = std::size_t{64} << 10;
constexpr std::size_t kMostAttached = std::size_t{8} << 10;
constexpr std::size_t kMostBundlesInMemory = 512;

std::size_t padded(std::size_t size) {
  return (size + kBlobAlignment - 1) / kBlobAlignment * kBlobAlignment;
}

// Returns the offset.
std::uint32_t append_to_bundle(const Payload& payload, std::string& bundle) {
  bundle.resize(padded(bundle.size()));
  const auto offset = static_cast<std::uint32_t>(bundle.size());
  bundle += payload.load().text();
  return offset;
}

// The payloads of each object.
std::vector<std::vector<Payload>> deal_into_objects(std::span<const Payload> payloads) {
  std::vector<std::vector<Payload>> objects;
  std::size_t open = 0;
  std::size_t filled = kBundleSize;
  for (const Payload& payload : payloads) {
    if (payload.size() > kBundleSize / 2) {
      objects.push_back({payload});
      continue;
    }
    if (filled + payload.size() > kBundleSize) {
      open = objects.size();
      objects.emplace_back();
      filled = 0;
    }
    objects[open].push_back(payload);
    filled += padded(payload.size());
  }
  return objects;
}

}  // namespace

std::optional<PayloadIndex> PayloadStore::put(std::span<const Payload> payloads) {
  // Equal ones, such as the meshes of nodes that share a shape, are stored once.
  std::map<ContentHash, Payload> by_hash;
  std::vector<Payload> fresh;
  std::size_t fresh_size = 0;
  for (const Payload& payload : payloads) {
    if (payload.place() || !by_hash.emplace(payload.hash(), payload).second) continue;
    fresh.push_back(payload);
    fresh_size += payload.size();
  }
  const bool is_attached = fresh_size <= kMostAttached;
  std::atomic<bool> failed = false;
  if (!is_attached) {
    tbb::parallel_for_each(deal_into_objects(fresh), [&](const std::vector<Payload>& object) {
      if (!put_object(object)) failed = true;
    });
  }
  if (failed) return std::nullopt;

  PayloadIndex index;
  std::map<ContentHash, std::uint32_t> numbers;
  for (const Payload& payload : payloads) {
    std::optional<PayloadPlace> place = payload.place();
    if (!place) place = by_hash.at(payload.hash()).place();
    if (!place) {
      index.entries.push_back({0, append_to_bundle(payload, index.attached)});
      continue;
    }
    const auto [number, is_new] = numbers.emplace(place->object, numbers.size() + 1);
    if (is_new) index.objects.push_back(place->object);
    index.entries.push_back({number->second, static_cast<std::uint32_t>(place->offset)});
  }
  return index;
}

void PayloadStore::put_if_large(const Payload& payload) {
  if (payload.size() > kBundleSize / 2 && put_object({&payload, 1})) payload.release();
}

bool PayloadStore::put_object(std::span<const Payload> payloads) {
  std::vector<std::uint32_t> offsets = {0};
  Payload object = payloads.front();
  if (payloads.size() > 1) {
    std::string bundle;
    bundle.reserve(kBundleSize);
    offsets.clear();
    for (const Payload& payload : payloads) offsets.push_back(append_to_bundle(payload, bundle));
    object = Bytes::adopt(std::move(bundle));
  }
  const bool is_local = store_.put_object(object.hash(), object.load().span());
  if (!is_local && !store_.can_write(Tier::Shared)) return false;
  for (std::size_t index = 0; index < payloads.size(); ++index) {
    payloads[index].set_place({object.hash(), offsets[index]}, *this);
    const std::uint64_t held = is_local ? in_memory_ += payloads[index].size() : 0;
    if (held > room_) payloads[index].release();
  }
  return true;
}

Payload PayloadStore::get(const PayloadIndex& index, std::size_t position, const ContentHash& hash, std::size_t size) {
  if (position >= index.entries.size() || index.entries[position].object > index.objects.size()) throw Undecodable();
  const auto [object, offset] = index.entries[position];
  if (object != 0) return {hash, size, {index.objects[object - 1], offset}, *this};
  if (offset > index.attached.size() || size > index.attached.size() - offset) throw Undecodable();
  return Payload::from_record(bytes_of(index.attached).subspan(offset, size));
}

bool PayloadStore::has_all(const PayloadIndex& index) {
  store_.fetch_objects(index.objects);
  return std::ranges::all_of(index.objects,
                             [&](const ContentHash& name) { return store_.get_object(name).has_value(); });
}

void PayloadStore::fetch(std::span<const Payload> payloads) {
  if (!store_.can_read(Tier::Shared)) return;
  std::vector<ContentHash> names;
  for (const Payload& payload : payloads) {
    if (!payload.is_in_memory()) names.push_back(payload.place()->object);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  store_.fetch_objects(names);
}

Bytes PayloadStore::read(const PayloadPlace& place, std::size_t size, const ContentHash& hash) {
  std::optional<Bytes> object;
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = bundles_.find(place.object); known != bundles_.end()) object = known->second;
  }
  const bool was_known = object.has_value();
  if (!was_known) object = store_.get_object(place.object);
  if (!object) {
    abandonment_.check();
    abandonment_.abandon(Abandoned::Cause::CacheLost);
  }
  if (hash == place.object) {
    require_sound(size == object->size());
    return *object;
  }
  require_sound(object->size() <= 2 * kBundleSize && place.offset == padded(place.offset) &&
                place.offset <= object->size() && size <= object->size() - place.offset);
  if (!was_known) {
    const std::lock_guard lock(mutex_);
    if (bundles_.size() == kMostBundlesInMemory) bundles_.erase(bundles_.begin());
    bundles_.emplace(place.object, *object);
  }
  Bytes bytes = object->slice(place.offset, size);
  require_sound(hash_content(bytes.span()) == hash);
  return bytes;
}

}  // namespace kiln::baker

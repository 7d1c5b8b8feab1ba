// Keeps payloads in the cache's objects. A file costs more than tens of kilobytes do, so small ones are bundled; but
// not many together, since a bundle is read whole.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "base/payload.hpp"
#include "graph/abandoned.hpp"
#include "graph/record.hpp"
#include "store/store.hpp"

namespace kiln::baker {

// Safe to use from several threads. It must outlive the payloads that it has stored or given.
class PayloadStore final : public PayloadReader {
 public:
  // Once `room` bytes of stored payloads are in memory, further ones are released.
  PayloadStore(Store& store, Abandonment& abandonment, std::uint64_t room)
      : store_(store), abandonment_(abandonment), room_(room) {}

  // Stores those that have no place yet. Nothing if no cache has taken them.
  std::optional<PayloadIndex> put(std::span<const Payload> payloads);

  // Stores and releases one that would have an object to itself.
  void put_if_large(const Payload& payload);

  // The payload at a position of an index.
  Payload get(const PayloadIndex& index, std::size_t position, const ContentHash& hash, std::size_t size);

  // Reads every object of an index.
  bool has_all(const PayloadIndex& index);

  // Downloads side by side those that are about to be loaded.
  void fetch(std::span<const Payload> payloads);

  Bytes read(const PayloadPlace& place, std::size_t size, const ContentHash& hash) override;

 private:
  bool put_object(std::span<const Payload> payloads);

  Store& store_;
  Abandonment& abandonment_;
  std::uint64_t room_;
  std::atomic<std::uint64_t> in_memory_ = 0;
  std::mutex mutex_;
  std::map<ContentHash, Bytes> bundles_;  // read lately
};

}  // namespace kiln::baker

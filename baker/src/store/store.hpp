// The local and the shared cache, as bytes by name. Nothing here fails: an entry that is missing, damaged or out of
// reach is a miss, one that cannot be written is dropped, and each tier has at most one warning to show for it.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kiln/baker/cache.hpp"
#include "kiln/bytes.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {

enum class Tier { Local, Shared };

// Safe to use from many threads. Calls that read wait for their answer; uploads go on in the background. Bytes that it
// gives start on a 16-byte boundary.
class Store {
 public:
  // Does no input or output yet. Once `cancel` is true, every call returns at once. It may be null.
  Store(const CacheOptions& options, const std::atomic<bool>* cancel);
  ~Store();

  // Whether it was given, and has not been given up.
  bool can_read(Tier tier) const;
  bool can_write(Tier tier) const;

  // An object is named by hash_content() of its bytes. One from the shared cache is kept in the local one.
  std::optional<Bytes> get_object(const ContentHash& name);

  // Downloads those that the local cache lacks into it, side by side.
  void fetch_objects(std::span<const ContentHash> names);

  // Into both tiers. Whether the local cache has it now.
  bool put_object(const ContentHash& name, std::span<const std::byte> bytes);

  // Uploads one from the local cache, unless the shared one has it.
  void share_object(const ContentHash& name);

  // A record is named by the caller, and may be replaced. A reader sees the old one or the new one, whole. An upload
  // waits for those of `objects` that this store has begun, and is dropped if one of them fails.
  std::optional<Bytes> get_record(Tier tier, const ContentHash& name);
  void put_record(Tier tier, const ContentHash& name, std::span<const std::byte> bytes,
                  std::span<const ContentHash> objects = {});

  // Waits until the uploads so far are done, or the shared cache is given up.
  void flush();

  // Flushes, and keeps the local cache within its size. Returns the warnings.
  std::vector<std::string> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln::baker

// The assets that a world has loaded. Each stays while anything holds it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "ecs/reporter.hpp"
#include "load/catalog.hpp"

namespace kiln::detail {

// Holding and releasing must not overlap any other call; reading is safe from several threads, and takes no lock.
class AssetTable {
 public:
  // Keeps some assets, with all that they need, until it is destroyed.
  class Hold {
   public:
    Hold(AssetTable& table, std::shared_ptr<const Catalog> catalog) : table_(table), catalog_(std::move(catalog)) {}
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

    Result<> add(std::span<const std::uint64_t> ids);

   private:
    AssetTable& table_;
    std::shared_ptr<const Catalog> catalog_;
    std::unordered_set<std::uint64_t> ids_;
  };

  // Null if it is not held, or is of another type than `type`, which may be null. Reports damage, once.
  const Bytes* read(Asset asset, const BlobLayout* type, Reporter& reporter);

 private:
  struct Entry {
    const Catalog* catalog = nullptr;  // its holders keep it open
    const format::Asset* asset = nullptr;
    std::shared_ptr<OpenBlob> blob;
    std::size_t holders = 0;
    std::atomic<const BlobLayout*> checked_as = nullptr;
    std::atomic<bool> failed = false;
  };

  using Entries = std::unordered_multimap<std::uint64_t, Entry>;  // two catalogs may have one path

  Entries::iterator find(std::uint64_t id, const Catalog& catalog);
  Result<> acquire(const format::Asset& asset, const Catalog& catalog);

  Entries entries_;
};

}  // namespace kiln::detail

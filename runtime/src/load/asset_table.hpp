// The assets that a world has loaded. Each stays while anything holds it. Any thread may hold and let go, which takes
// effect for readers when the game's thread publishes it.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/listeners.hpp"
#include "ecs/reporter.hpp"
#include "kiln/listeners.hpp"
#include "load/catalog.hpp"

namespace kiln::detail {

class AssetTable {
  struct Entry;

 public:
  // Keeps some assets, with all that they need, until it is destroyed.
  class Hold {
   public:
    Hold(AssetTable& table, std::shared_ptr<const Catalog> catalog) : table_(table), catalog_(std::move(catalog)) {}
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

    void swap(Hold& other) noexcept {
      catalog_.swap(other.catalog_);
      entries_.swap(other.entries_);
    }

    const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }
    std::vector<std::uint64_t> ids() const;
    std::uint64_t bytes_held_alone() const;

    Result<> add(std::span<const std::uint64_t> ids);

    // Those of them that its catalog has.
    Result<> add_known(std::span<const std::uint64_t> ids);

    // Reads and checks all of them now, each as the one of `types` that it is, if any.
    Result<> read_all(std::span<const BlobLayout* const> types) const;

   private:
    AssetTable& table_;
    std::shared_ptr<const Catalog> catalog_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Entry>> entries_;
  };

  // Of all that are held.
  std::uint64_t bytes() const { return bytes_; }

  // ---- Publishing is a structural change

  bool has_news() const { return has_news_.load(std::memory_order_acquire); }

  // One asset's coming or going, of which it tells the listeners. Gives what the caller may free on any thread.
  std::shared_ptr<const void> publish_one();

  Listeners<AssetEvent> listeners;

  // ---- Reading is safe from several threads, and takes no lock

  bool has(Asset asset) const { return published_.contains(asset.id); }

  // Null if it is not held, or is of another type than `type`, which may be null. Reports damage, once.
  const Bytes* read(Asset asset, const BlobLayout* type, Reporter& reporter);

 private:
  struct Entry {
    std::shared_ptr<const Catalog> catalog;
    const format::Asset* asset = nullptr;
    std::shared_ptr<OpenBlob> blob;
    std::size_t holders = 0;
    bool is_published = false;
    std::shared_ptr<Entry> hidden;  // other content that is published under its path
    std::atomic<const BlobLayout*> checked_as = nullptr;
    std::atomic<const BlobLayout*> refused_as = nullptr;  // its bytes are still of use
    std::atomic<bool> is_read = false;
    std::atomic<bool> is_damaged = false;
  };

  Result<std::shared_ptr<Entry>> acquire(const format::Asset& asset, const std::shared_ptr<const Catalog>& catalog);
  void count(const std::shared_ptr<Entry>& entry, bool holds);
  void show(const std::shared_ptr<Entry>& entry);
  void withdraw(const std::shared_ptr<Entry>& entry);
  void tell(AssetEvent::Kind kind, const Entry& entry) const;

  std::atomic<bool> has_news_ = false;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::mutex mutex_;  // for the next two, and the entries' holders
  std::map<std::pair<std::uint64_t, ContentHash>, std::shared_ptr<Entry>> held_;
  std::deque<std::shared_ptr<Entry>> news_;
  std::unordered_map<std::uint64_t, std::shared_ptr<Entry>> published_;  // the latest under each path
};

}  // namespace kiln::detail

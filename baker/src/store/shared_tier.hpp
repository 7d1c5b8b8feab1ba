// Entries as files on an HTTP server. Nothing that comes from it is believed until it has been checked.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "kiln/baker/cache.hpp"
#include "kiln/bytes.hpp"
#include "store/cancellation.hpp"
#include "store/entry.hpp"
#include "store/server_link.hpp"
#include "store/upload_queue.hpp"

namespace kiln::baker {

struct CheckedEntry {
  Bytes entry;
  Bytes content;
};

// Safe to use from many threads.
class SharedTier {
 public:
  SharedTier(const CacheOptions& options, Cancellation cancel)
      : cancel_(cancel), link_(options, cancel), uploads_(link_) {}
  ~SharedTier() { link_.close(); }

  bool can_read() const { return link_.can_read(); }
  bool can_write() const { return link_.can_write(); }

  std::optional<CheckedEntry> download(const EntryKey& key);

  // Side by side. `keep` gets each entry that is found, on the caller's thread.
  void download_all(std::span<const EntryKey> keys, const std::function<void(const EntryKey&, const Bytes&)>& keep);

  // Then the server's word that it has an entry is not worth asking for.
  bool has_damage() const { return has_damage_; }

  UploadQueue& uploads() { return uploads_; }

  // Flushes. Returns the warning, or nothing.
  std::string finish();

 private:
  struct Download;

  std::shared_ptr<Download> begin_download(const EntryKey& key, std::uint64_t max_content);
  std::optional<HttpResponse> await(Download& download);
  std::optional<CheckedEntry> check(const EntryKey& key, const HttpResponse& response);
  void report_damage();

  Cancellation cancel_;
  ServerLink link_;
  UploadQueue uploads_;
  std::atomic<bool> has_damage_ = false;
};

}  // namespace kiln::baker

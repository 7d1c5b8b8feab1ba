// Entries on their way to the shared cache. A record goes only after its objects, so that whoever finds it finds them.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "kiln/bytes.hpp"
#include "kiln/hash.hpp"
#include "store/entry.hpp"
#include "store/server_link.hpp"

namespace kiln::baker {

// Safe to use from many threads. Adding waits while the queue is full.
class UploadQueue {
 public:
  explicit UploadQueue(ServerLink& link) : link_(link) {}

  // False if it is on its way, or known to be there.
  bool needs_object(const ContentHash& name);

  // What a download showed.
  void note_object(const ContentHash& name, bool is_there);

  // With `ask_first`, only if the server lacks it. An empty `entry` then fails the upload.
  void add_object(const ContentHash& name, Bytes entry, bool ask_first);
  void add_record(const ContentHash& name, Bytes entry, std::span<const ContentHash> objects);

  void flush();

 private:
  struct Upload {
    EntryKey key;
    Bytes entry;
    int awaited = 0;  // uploads that must end before it begins
    bool dropped = false;
    std::vector<std::shared_ptr<Upload>> followers;
  };

  bool is_needed(const ContentHash& name) const;
  bool wait_for_room(ServerLink::Lock& lock, const Bytes& entry);
  void enter(const std::shared_ptr<Upload>& upload);
  void ask(const std::shared_ptr<Upload>& upload);
  void put(const std::shared_ptr<Upload>& upload);
  void leave(const std::shared_ptr<Upload>& upload, bool stored);

  ServerLink& link_;  // whose lock guards the rest
  std::condition_variable shrunk_;
  std::size_t size_ = 0;
  std::map<EntryKey, std::shared_ptr<Upload>> latest_;
  std::map<ContentHash, bool> stored_;  // false for an object whose upload failed
};

}  // namespace kiln::baker

// What has been made from assets of one type. Assets with equal content share one, which goes with the last of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

#include "kiln/world.hpp"

namespace kiln::view {

template <class T>
class SharedByContent {
 public:
  // Null if the asset is not loaded, or nothing could be made of it.
  const T* find(Asset asset) const {
    const auto user = users_.find(asset.id);
    if (user == users_.end()) return nullptr;
    const std::optional<T>& made = user->second->second.made;
    return made ? &*made : nullptr;
  }

  // `make` gives a std::optional<T>, and is called only for content that is new.
  template <class Make>
  void add(Asset asset, ContentHash content, Make make) {
    const auto [entry, is_new] = entries_.try_emplace(content);
    if (is_new) entry->second.made = make();
    ++entry->second.users;
    users_.emplace(asset.id, entry);
  }

  void remove(Asset asset) {
    const auto user = users_.extract(asset.id);
    if (user && --user.mapped()->second.users == 0) entries_.erase(user.mapped());
  }

  std::size_t distinct() const {
    return std::ranges::count_if(entries_, [](const auto& entry) { return entry.second.made.has_value(); });
  }

 private:
  struct Entry {
    std::optional<T> made;
    std::size_t users = 0;
  };
  using Entries = std::map<ContentHash, Entry>;

  Entries entries_;
  std::unordered_map<std::uint64_t, typename Entries::iterator> users_;
};

}  // namespace kiln::view

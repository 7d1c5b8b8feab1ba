// What a system works out from blobs, once a frame however many entities share it. Blobs can be unloaded between
// frames, so only the memory is kept.
#pragma once

#include <cstdint>
#include <map>

namespace kiln::detail {

template <class Key, class Value>
class FrameCache {
 public:
  void begin_frame() {
    constexpr std::uint64_t kFramesKept = 256;
    if (++frame_ % kFramesKept != 0) return;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.frame + kFramesKept < frame_; });
  }

  // `fill(value)` says whether it is of any use. Null if not. The value lasts until the next frame.
  template <class Fill>
  const Value* get(const Key& key, Fill fill) {
    Entry& entry = entries_[key];
    if (entry.frame != frame_) entry.is_usable = fill(entry.value);
    entry.frame = frame_;
    return entry.is_usable ? &entry.value : nullptr;
  }

 private:
  struct Entry {
    Value value;
    std::uint64_t frame = 0;
    bool is_usable = false;
  };

  std::map<Key, Entry> entries_;
  std::uint64_t frame_ = 0;
};

}  // namespace kiln::detail

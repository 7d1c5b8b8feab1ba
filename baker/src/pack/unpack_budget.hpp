// Keeps a pack within what a reader will unpack by default: see ContentOptions::unpack_allowance.
#pragma once

#include <cstdint>
#include <set>

#include "format/pack.hpp"
#include "kiln/content.hpp"

namespace kiln::baker {

class UnpackBudget {
 public:
  // False, and nothing is spent, if an entry of these sizes would break it. A stored one never does.
  bool spend(std::uint64_t size, std::uint64_t packed_size) {
    const std::uint64_t earned = spare_ + format::kUsualPackRatio * packed_size;
    if (size > earned) return false;
    spare_ = earned - size;
    return true;
  }

  void add_stored(std::uint64_t size) { spare_ += (format::kUsualPackRatio - 1) * size; }

  // A patch may also unpack to the size of its base.
  void add_former(const ContentHash& hash, std::uint64_t size) {
    if (formers_.insert(hash).second) spare_ += size;
  }

 private:
  std::uint64_t spare_ = ContentOptions().unpack_allowance - format::kMaxDictionarySize;
  std::set<ContentHash> formers_;
};

}  // namespace kiln::baker

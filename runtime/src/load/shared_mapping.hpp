// One large mapping, lent out in slices. Pages leave the resident set when no slice is near them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "kiln/bytes.hpp"

namespace kiln::detail {

// Huge pages spare most faults, but each stays resident as long as any slice of it.
enum class Pages { Small, Huge };

class SharedMapping : public std::enable_shared_from_this<SharedMapping> {
 public:
  // Memory that no file backs loses its contents, so all its slices must be lent before any comes back.
  SharedMapping(Bytes mapping, Pages pages);

  // Fewer bytes where the file ends sooner.
  Bytes lend(std::uint64_t offset, std::size_t size);

 private:
  void take_back(std::span<const std::byte> slice);
  void drop_windows(std::size_t first_window, std::size_t end_window) const;
  std::size_t window_of(const std::byte* address) const;

  // Windows count from this many bytes before the mapping, where its first page table starts.
  std::size_t lead() const;

  Bytes mapping_;
  std::size_t window_size_;
  std::mutex mutex_;
  std::vector<std::uint32_t> slices_;  // how many reach into each window
};

}  // namespace kiln::detail

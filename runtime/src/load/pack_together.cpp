// How a pack gives many files at once. One mapping for all costs far fewer page faults than memory for each.
#include <algorithm>

#include "base/parallel.hpp"
#include "format/columns.hpp"
#include "load/pack.hpp"
#include "platform/pages.hpp"

namespace kiln::detail {
namespace {

// With less, much of the last huge page would be waste.
constexpr std::uint64_t kLeastTogether = 2 * kHugePage;

std::uint64_t room_for(const Pack::Wanted& file) {
  return format::aligned(std::min<std::uint64_t>(file.entry->size, format::kMaxDecompressedSize));
}

std::uint64_t room_for(std::span<const Pack::Wanted> files) {
  std::uint64_t total = 0;
  for (const Pack::Wanted& file : files) total += room_for(file);
  return total;
}

}  // namespace

void Pack::unpack_together(std::span<const Wanted> files, Executor* executor) const {
  std::vector<Wanted> stored;
  std::vector<Wanted> compressed;
  for (const Wanted& file : files)
    (file.entry->encoding == format::Encoding::Stored ? stored : compressed).push_back(file);
  view_together(stored);
  decompress_together(compressed, executor);
}

void Pack::view_together(std::span<const Wanted> files) const {
  const Pages pages = room_for(files) >= kLeastTogether ? Pages::Huge : Pages::Small;
  for (const auto& [entry, title, bytes] : files) *bytes = view(*entry, pages);
}

void Pack::decompress_together(std::span<const Wanted> files, Executor* executor) const {
  const std::uint64_t total = room_for(files);
  const FreshBytes room = total >= kLeastTogether ? huge_buffer(total) : FreshBytes();

  // Two threads that first touch one huge page both clear it, so a share has several.
  const std::uint64_t least_share = room.memory ? std::min<std::uint64_t>(total / 16, 4 * kHugePage) : 0;
  struct Share {
    std::span<const Wanted> files;
    FreshBytes room;
  };
  std::vector<Share> shares;
  for (std::uint64_t first = 0, start = 0; first < files.size();) {
    std::size_t count = 0;
    std::uint64_t size = 0;
    do {
      size += room_for(files[first + count++]);
    } while (size < least_share && first + count < files.size());
    shares.push_back(
        {files.subspan(first, count), room.memory ? FreshBytes{room.memory, room.span.subspan(start, size)} : room});
    first += count;
    start += size;
  }
  parallel_for(executor, shares.size(), [&](std::size_t index) {
    Decompressor decompressor(shares[index].room);
    for (const auto& [entry, title, bytes] : shares[index].files)
      *bytes = inflate(*entry, dictionary_.span(), title, decompressor);
  });
  if (!room.memory) return;

  // Or one file would keep all the others' memory.
  const auto mapping = std::make_shared<SharedMapping>(room.share(), Pages::Huge);
  for (const auto& [entry, title, bytes] : files) {
    if (*bytes) *bytes = mapping->lend((*bytes)->data() - room.span.data(), (*bytes)->size());
  }
}

}  // namespace kiln::detail

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "base/bulk_array.hpp"
#include "base/hash_sort.hpp"

namespace kiln::baker {
namespace {

TEST(BulkMemory, BlocksOfAllSizesComeAndGoWithoutOverlapping) {
  std::mt19937 random(1);
  std::vector<std::pair<BulkArray<char>, char>> blocks(200);
  for (int step = 0; step < 800; ++step) {
    auto& [block, filler] = blocks[random() % blocks.size()];
    ASSERT_TRUE(std::string_view(block.data(), block.size()) == std::string(block.size(), filler));
    block = BulkArray<char>(random() % (std::size_t{1} << (10 + step % 14)));
    filler = static_cast<char>(step);
    std::ranges::fill(block, filler);
  }
}

TEST(BulkMemory, ZerosAreZerosWhereOtherBytesHaveBeen) {
  for (const std::size_t size : {100, 100'000, 5'000'000}) {
    std::fill_n(shared_bulk(size).get(), size, std::byte{1});
    const std::shared_ptr<std::byte> zeros = shared_bulk_of_zeros(size);
    EXPECT_TRUE(std::string_view(reinterpret_cast<char*>(zeros.get()), size) == std::string(size, '\0'));
  }
}

TEST(HashSort, SortsStablyHoweverTheHashesAreSpread) {
  struct Numbered {
    std::uint64_t hash;
    std::size_t number;

    auto operator<=>(const Numbered&) const = default;
  };
  std::mt19937_64 random(1);
  for (const std::size_t count : {0, 1, 2, 1000, 70'000}) {
    for (const std::uint64_t mask : {~0ULL, 0xFFFULL << 52, 0xFFULL}) {
      BulkArray<Numbered> entries;
      while (entries.size() < count) entries.push_back({random() & mask, entries.size()});
      std::vector<Numbered> expected(entries.begin(), entries.end());
      std::sort(expected.begin(), expected.end());

      sort_by_hash(entries);

      EXPECT_TRUE(std::ranges::equal(entries, expected)) << count << ' ' << mask;
    }
  }
}

}  // namespace
}  // namespace kiln::baker

#include "store/entry.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <string>

#include "sample_bytes.hpp"

namespace kiln::baker::stored {
namespace {

constexpr EntryKey kSomeRecord{EntryKind::Record, {1, 2}};

std::string packed(const EntryKey& key, std::string_view content) {
  return text(pack_entry(key, bytes(content), {}));
}

// As a writer with a fault would: the checksum holds.
std::string resealed(std::string entry) {
  const std::uint64_t sum = checksum(bytes(entry).subspan(16));
  std::memcpy(&entry[8], &sum, sizeof sum);
  return entry;
}

TEST(Entry, GivesBackAlignedContentOfAnySize) {
  for (const std::size_t size : {0, 1, 100, (1 << 20) - 1, 1 << 20, (1 << 20) + 1, 3 << 20}) {
    for (const std::string& content : {noise(size, 1), std::string(size, 'x')}) {
      const auto found = unpack_entry(kSomeRecord, bytes(packed(kSomeRecord, content)), {});

      ASSERT_TRUE(text(found) == content) << size;
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(found->data()) % 16, 0U);
    }
  }
}

TEST(Entry, ShrinksWhatRepeatsAndBarelyGrowsNoise) {
  EXPECT_LT(packed(kSomeRecord, std::string(1 << 20, 'x')).size(), 200U);
  EXPECT_LT(packed(kSomeRecord, noise(1 << 20, 1)).size(), (1U << 20) + 200);
}

TEST(Entry, IsRefusedWithAnyBitFlippedOrAtAnyOtherLength) {
  const std::string entry = packed(kSomeRecord, "a record, a record, a record, a record");
  const auto refused = [](std::string_view damaged) {
    return !entry_is_intact(kSomeRecord, bytes(damaged)) && !unpack_entry(kSomeRecord, bytes(damaged), {});
  };
  for (std::size_t bit = 0; bit < entry.size() * 8; ++bit) {
    std::string flipped = entry;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << bit % 8));
    EXPECT_TRUE(refused(flipped)) << bit;
    EXPECT_TRUE(refused(entry.substr(0, bit / 8))) << bit / 8;
  }
  EXPECT_TRUE(refused(entry + '\0'));
}

TEST(Entry, APlainOneIsCheckedAsWellAndCompressedForAServer) {
  const std::string content(200, 'x');
  const EntryKey key{EntryKind::Object, name_of(content)};
  const auto header = plain_entry_header(key.name, content.size());
  const std::string entry = std::string(reinterpret_cast<const char*>(header.data()), header.size()) + content;

  EXPECT_EQ(text(unpack_entry(key, bytes(entry), {})), content);
  EXPECT_EQ(text(compressed_entry(key, Bytes(bytes(entry), nullptr), {})), packed(key, content));
  EXPECT_FALSE(unpack_entry({EntryKind::Record, key.name}, bytes(entry), {}));
  for (std::size_t at = 0; at < entry.size(); ++at) {
    std::string flipped = entry;
    flipped[at] ^= 1;
    EXPECT_FALSE(unpack_entry(key, Bytes(bytes(flipped), nullptr), {})) << at;
    EXPECT_FALSE(entry_is_intact(key, bytes(entry.substr(0, at)))) << at;
  }
}

TEST(Entry, IsRefusedUnderAnotherNameOrKind) {
  const EntryKey object{EntryKind::Object, name_of("content")};
  const EntryKey record{EntryKind::Record, object.name};

  EXPECT_FALSE(unpack_entry(kSomeRecord, bytes(packed(record, "content")), {}));
  EXPECT_FALSE(unpack_entry(record, bytes(packed(object, "content")), {}));
  EXPECT_FALSE(unpack_entry(object, bytes(packed(record, "content")), {}));
}

TEST(Entry, IsRefusedWithOtherContentThoughItsChecksumHolds) {
  const EntryKey object{EntryKind::Object, name_of("content")};
  EXPECT_FALSE(unpack_entry(object, bytes(packed(object, "CONTENT")), {}));

  const std::string spliced =
      resealed(packed(kSomeRecord, "one").substr(0, 64) + packed(kSomeRecord, "two").substr(64));
  ASSERT_TRUE(entry_is_intact(kSomeRecord, bytes(spliced)));
  EXPECT_FALSE(unpack_entry(kSomeRecord, bytes(spliced), {}));
}

TEST(Entry, IsRefusedWithASizeThatItsFramesDoNotBearOut) {
  for (const std::uint64_t size : {0ULL, 6ULL, 8ULL, 1ULL << 32, 1ULL << 50, ~0ULL}) {
    std::string entry = packed(kSomeRecord, "content");
    std::memcpy(&entry[56], &size, sizeof size);

    EXPECT_FALSE(unpack_entry(kSomeRecord, bytes(resealed(entry)), {})) << size;
  }
}

}  // namespace
}  // namespace kiln::baker::stored

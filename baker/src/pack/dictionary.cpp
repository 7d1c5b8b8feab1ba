#include "pack/dictionary.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <queue>
#include <utility>

namespace kiln::baker {
namespace {

constexpr std::size_t kDictionaryPiece = 4096;
constexpr std::uint64_t kLeastWorth = 8;

// A phrase is 16 bytes from a four-byte boundary, known by up to this many bits of its hash. One in eight is counted.
constexpr std::size_t kPhraseSize = 16;
constexpr int kMostPhraseBits = 22;

struct SamplePiece {
  std::span<const std::byte> bytes;
  std::vector<std::uint32_t> phrases;  // those that no earlier piece of its sample has
};

std::uint64_t hash_phrase(const std::byte* phrase) {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  std::memcpy(&first, phrase, sizeof first);
  std::memcpy(&second, phrase + sizeof first, sizeof second);
  first *= 0x9E3779B97F4A7C15;
  return ((first ^ (first >> 29)) + second) * 0xC2B2AE3D27D4EB4F;
}

class PhraseCensus {
 public:
  explicit PhraseCensus(std::size_t sampled_bytes)
      : bits_(std::min(static_cast<int>(std::bit_width(sampled_bytes)) + 1, kMostPhraseBits)),
        tallies_(std::size_t{1} << bits_) {}

  // `sample` counts from one, and never falls.
  SamplePiece count(std::span<const std::byte> bytes, std::uint32_t sample) {
    SamplePiece piece{bytes};
    for (std::size_t offset = 0; offset + kPhraseSize <= bytes.size(); offset += 4) {
      const std::uint64_t hash = hash_phrase(&bytes[offset]);
      if ((hash >> 30) % 8 != 0) continue;
      const auto phrase = static_cast<std::uint32_t>(hash >> (64 - bits_));
      Tally& tally = tallies_[phrase];
      if (tally.last_sample == sample) continue;
      if (std::exchange(tally.last_sample, sample) != 0) ++tally.repeats;
      piece.phrases.push_back(phrase);
    }
    return piece;
  }

  std::uint64_t worth(const SamplePiece& piece) const {
    std::uint64_t sum = 0;
    for (const std::uint32_t phrase : piece.phrases) sum += tallies_[phrase].repeats;
    return sum;
  }

  void cover(const SamplePiece& piece) {
    for (const std::uint32_t phrase : piece.phrases) tallies_[phrase].repeats = 0;
  }

 private:
  struct Tally {
    std::uint32_t last_sample = 0;
    std::uint32_t repeats = 0;  // in samples after the first
  };

  int bits_;
  std::vector<Tally> tallies_;
};

// Greedy. A piece's worth only falls as others are taken, so it is worked out again only when it comes to the top.
std::vector<std::size_t> worthiest(std::span<const SamplePiece> pieces, PhraseCensus& census) {
  std::priority_queue<std::pair<std::uint64_t, std::size_t>> queue;
  for (std::size_t index = 0; index < pieces.size(); ++index) queue.emplace(census.worth(pieces[index]), index);
  std::vector<std::size_t> chosen;
  for (std::size_t size = 0; size + kDictionaryPiece < kDictionarySize && !queue.empty();) {
    const auto [believed, index] = queue.top();
    queue.pop();
    const std::uint64_t worth = census.worth(pieces[index]);
    if (worth < kLeastWorth) continue;
    if (worth < believed) {
      queue.emplace(worth, index);
      continue;
    }
    census.cover(pieces[index]);
    chosen.push_back(index);
    size += pieces[index].bytes.size();
  }
  std::ranges::sort(chosen);  // so that matches run on from piece to piece
  return chosen;
}

}  // namespace

std::vector<std::byte> choose_dictionary(std::span<const std::vector<std::byte>> samples) {
  if (samples.size() < 2) return {};
  std::size_t sampled_bytes = 0;
  for (const std::vector<std::byte>& sample : samples) sampled_bytes += sample.size();
  PhraseCensus census(sampled_bytes);
  std::vector<SamplePiece> pieces;
  std::uint32_t number = 0;
  for (const std::span<const std::byte> sample : samples) {
    ++number;
    for (std::size_t offset = 0; offset < sample.size(); offset += kDictionaryPiece) {
      pieces.push_back(
          census.count(sample.subspan(offset, std::min(kDictionaryPiece, sample.size() - offset)), number));
    }
  }
  std::vector<std::byte> dictionary;
  for (const std::size_t index : worthiest(pieces, census)) {
    // Or a piece that starts like one of zstd's own dictionaries would be taken for one.
    if (dictionary.empty()) dictionary.resize(4);
    dictionary.insert(dictionary.end(), pieces[index].bytes.begin(), pieces[index].bytes.end());
  }
  return dictionary;
}

}  // namespace kiln::baker

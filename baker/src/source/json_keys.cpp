#include <algorithm>

#include "base/hash_sort.hpp"
#include "kiln/hash.hpp"
#include "source/json_tape.hpp"
#include "source/text_words.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kFewKeys = 12;

struct HashedKey {
  std::uint64_t hash;
  std::uint32_t position;
};

template <class Key, class Position>
void compare_each_pair(JsonTape& tape, std::span<const Key> keys, Position position_of) {
  const auto text_of = [&](const Key& key) { return tape.text_of(tape.nodes[position_of(key)]); };
  for (const Key& key : keys.subspan(1)) {
    const Key* earlier = keys.data();
    while (earlier != &key && !same_text(text_of(*earlier), text_of(key))) ++earlier;
    if (earlier != &key) tape.repeated.push_back({position_of(*earlier), position_of(key)});
  }
}

}  // namespace

void find_repeated_keys(JsonTape& tape, std::span<const std::uint32_t> keys) {
  if (keys.size() <= kFewKeys) return compare_each_pair(tape, keys, [](std::uint32_t key) { return key; });
  BulkArray<HashedKey> hashed(keys.size());
  for_each_index(keys.size(), kItemsPerBlock, [&](std::size_t index) {
    hashed[index] = {hash_name(tape.text_of(tape.nodes[keys[index]])), keys[index]};
  });
  sort_by_hash(hashed);
  for (const HashedKey* first = hashed.begin(); first != hashed.end();) {
    const HashedKey* end = first + 1;
    while (end != hashed.end() && end->hash == first->hash) ++end;
    compare_each_pair(tape, std::span(std::exchange(first, end), end), [](HashedKey key) { return key.position; });
  }
}

void find_repeated_keys(JsonTape& tape, std::size_t object) {
  const JsonNode* const first = tape.nodes.data();
  BulkArray<std::uint32_t>& keys = tape.spare_keys;
  keys.clear();
  for (const JsonNode* key = first + object + 1; key != first[object].next(); key = (key + 1)->next())
    keys.push_back(static_cast<std::uint32_t>(key - first));
  // True of a scene in canonical form.
  const auto descends = [&](std::uint32_t a, std::uint32_t b) {
    return tape.text_of(first[a]) >= tape.text_of(first[b]);
  };
  if (keys.size() <= kFewKeys || std::ranges::adjacent_find(keys, descends) != keys.end())
    find_repeated_keys(tape, keys);
}

}  // namespace kiln::baker

#include <bit>
#include <functional>

#include "source/json_tape.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t few_keys = 12;

const JsonNode* next_key(const JsonNode* key) {
  return (key + 1)->next();
}

std::uint32_t position(const JsonTape& tape, const JsonNode* node) {
  return static_cast<std::uint32_t>(node - tape.nodes.data());
}

void compare_each_pair(const JsonTape& tape, const JsonNode& object, std::vector<RepeatedKey>& repeated) {
  for (const JsonNode* key = next_key(&object + 1); key != object.next(); key = next_key(key)) {
    const std::string_view text = tape.text_of(*key);
    const JsonNode* earlier = &object + 1;
    while (earlier != key && tape.text_of(*earlier) != text) earlier = next_key(earlier);
    if (earlier != key) repeated.push_back({position(tape, earlier), position(tape, key)});
  }
}

// True of a scene in canonical form, which so needs no table.
bool keys_ascend(const JsonTape& tape, const JsonNode& object) {
  const JsonNode* previous = &object + 1;
  for (const JsonNode* key = next_key(previous); key != object.next(); previous = key, key = next_key(key)) {
    if (tape.text_of(*previous) >= tape.text_of(*key)) return false;
  }
  return true;
}

void compare_by_hash(const JsonTape& tape, const JsonNode& object, std::size_t key_count,
                     std::vector<RepeatedKey>& repeated) {
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t key = 0;  // no key is first in the tape, so zero means free
  };
  std::vector<Slot> slots(std::bit_ceil(key_count + key_count / 2));
  const std::size_t mask = slots.size() - 1;
  for (const JsonNode* key = &object + 1; key != object.next(); key = next_key(key)) {
    const std::string_view text = tape.text_of(*key);
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    std::size_t at = hash & mask;
    while (slots[at].key != 0 && (slots[at].hash != hash || tape.text_of(tape.nodes[slots[at].key]) != text)) {
      at = (at + 1) & mask;
    }
    if (slots[at].key == 0) {
      slots[at] = {hash, position(tape, key)};
    } else {
      repeated.push_back({slots[at].key, position(tape, key)});
    }
  }
}

}  // namespace

void find_repeated_keys(const JsonTape& tape, const JsonNode& object, std::size_t key_count,
                        std::vector<RepeatedKey>& repeated) {
  if (key_count < 2) return;
  if (key_count <= few_keys) {
    compare_each_pair(tape, object, repeated);
  } else if (!keys_ascend(tape, object)) {
    compare_by_hash(tape, object, key_count, repeated);
  }
}

}  // namespace kiln::baker

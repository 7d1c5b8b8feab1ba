// Contents for entries, and their names.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>

#include "kiln/bytes.hpp"
#include "kiln/hash.hpp"
#include "store/store.hpp"

namespace kiln::baker::stored {

inline std::span<const std::byte> bytes(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline ContentHash name_of(std::string_view text) {
  return hash_content(bytes(text));
}

inline std::string text(const std::optional<Bytes>& found) {
  return found ? std::string(found->text()) : "(miss)";
}

// Does not compress.
inline std::string noise(std::size_t size, unsigned seed) {
  std::mt19937_64 random(seed);
  std::string text;
  while (text.size() < size) {
    const auto word = random();
    text.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  text.resize(size);
  return text;
}

inline bool put(Store& store, std::string_view text) {
  return store.put_object(name_of(text), bytes(text));
}

inline bool has(Store& store, std::string_view content) {
  return text(store.get_object(name_of(content))) == content;
}

}  // namespace kiln::baker::stored

#include "write/text_table.hpp"

#include <algorithm>

#include "base/hash_sort.hpp"
#include "format/text_table.hpp"
#include "resolve/entity_draft.hpp"

namespace kiln::baker {

TextTable::TextTable(BulkArray<Text> texts) : texts_(std::move(texts)) {
  by_hash_.reserve(texts_.size());
  for (const Text& text : texts_) {
    by_hash_.push_back({text.hash, static_cast<std::uint32_t>(by_hash_.size())});
    text_size_ += text.text.size();
  }
  sort_by_hash(by_hash_);
}

std::uint64_t TextTable::size() const {
  return format::TextTableOffsets(count()).text + text_size_;
}

std::optional<std::uint32_t> TextTable::position_of(std::uint64_t hash) const {
  const auto found = std::ranges::lower_bound(by_hash_, hash, {}, &Hashed::hash);
  return found != by_hash_.end() && found->hash == hash ? std::optional(found->position) : std::nullopt;
}

void TextTable::write(std::span<std::byte> region) const {
  const format::TextTableOffsets offsets(count());
  std::uint32_t end = 0;
  for (std::size_t index = 0; index < count(); ++index) {
    store_value(by_hash_[index].hash, region, offsets.hashes + 8 * index);
    store_value(by_hash_[index].position, region, offsets.positions + 4 * index);
    std::ranges::copy(std::as_bytes(std::span(texts_[index].text)), region.data() + offsets.text + end);
    end += static_cast<std::uint32_t>(texts_[index].text.size());
    store_value(end, region, offsets.ends + 4 * index);
  }
}

}  // namespace kiln::baker

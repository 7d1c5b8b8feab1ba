#include "load/text_table.hpp"

#include <algorithm>

#include "kiln/hash.hpp"

namespace kiln::detail {

TextTable::TextTable(std::span<const std::byte> bytes, std::uint32_t count) {
  const format::TextTableOffsets offsets(count);
  hashes_ = {reinterpret_cast<const std::uint64_t*>(bytes.data() + offsets.hashes), count};
  positions_ = {reinterpret_cast<const std::uint32_t*>(bytes.data() + offsets.positions), count};
  ends_ = {reinterpret_cast<const std::uint32_t*>(bytes.data() + offsets.ends), count};
  text_ = {reinterpret_cast<const char*>(bytes.data() + offsets.text), bytes.size() - offsets.text};
}

std::optional<std::uint32_t> TextTable::find(std::uint64_t hash) const {
  // Hashes are spread evenly, so the place of one is nearly known. Looking further takes steps that double.
  std::size_t low = (hash >> 32) * hashes_.size() >> 32;
  std::size_t high = low;
  for (std::size_t step = 8; low != 0 && hashes_[low - 1] >= hash; step *= 2) low -= std::min(low, step);
  for (std::size_t step = 8; high != hashes_.size() && hashes_[high] < hash; step *= 2)
    high += std::min(hashes_.size() - high, step);
  const auto found = std::lower_bound(hashes_.begin() + static_cast<std::ptrdiff_t>(low),
                                      hashes_.begin() + static_cast<std::ptrdiff_t>(high), hash);
  if (found == hashes_.end() || *found != hash) return std::nullopt;
  const std::uint32_t position = positions_[found - hashes_.begin()];
  if (position >= ends_.size()) return std::nullopt;
  return position;
}

std::string_view TextTable::text(std::uint32_t position) const {
  if (position >= ends_.size()) return {};
  const std::uint32_t begin = position == 0 ? 0 : ends_[position - 1];
  const std::uint32_t end = ends_[position];
  return begin <= end && end <= text_.size() ? text_.substr(begin, end - begin) : std::string_view();
}

bool TextTable::is_consistent() const {
  if (!std::ranges::is_sorted(ends_)) return false;
  for (std::size_t index = 0; index < hashes_.size(); ++index) {
    if (index != 0 && hashes_[index - 1] >= hashes_[index]) return false;
    if (positions_[index] >= ends_.size() || hash_name(text(positions_[index])) != hashes_[index]) return false;
  }
  return true;
}

}  // namespace kiln::detail

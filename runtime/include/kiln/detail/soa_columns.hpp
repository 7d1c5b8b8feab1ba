// Lets a function take an (soa) component as a plain struct. Each row is gathered into a copy and scattered back. Once
// the function is inlined, the optimiser sees which fields it leaves alone, and drops their loads, stores and columns.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "kiln/detail/layout_parts.hpp"
#include "kiln/detail/storage.hpp"

namespace kiln::detail {

template <Component T>
inline constexpr auto kParts = [] {
  std::array<Part, part_count(layout_of<T>())> parts;
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part] = part_of(layout_of<T>(), part);
  return parts;
}();

// Word by word, which the optimiser can fold, as it cannot memcmp.
template <std::size_t Size>
[[gnu::always_inline]] inline bool same_bits(const std::byte* first, const std::byte* second) {
  using Word = std::conditional_t<Size % 4 == 0, std::uint32_t, std::uint8_t>;
  Word one;
  Word other;
  std::memcpy(&one, first, sizeof one);
  std::memcpy(&other, second, sizeof other);
  if constexpr (Size == sizeof(Word)) {
    return one == other;
  } else {
    return (one == other) & same_bits<Size - sizeof(Word)>(first + sizeof(Word), second + sizeof(Word));
  }
}

template <class T, class = std::make_index_sequence<kParts<T>.size()>>
class SoaColumns;

template <class T, std::size_t... Index>
class SoaColumns<T, std::index_sequence<Index...>> {
 public:
  using Value = std::remove_const_t<T>;

  [[gnu::always_inline]] SoaColumns(Chunk& chunk, std::size_t component)
      : read_{part_to_read(chunk, component, Index)...},
        write_{(std::is_const_v<T> ? nullptr : part_to_write(chunk, component, Index))...} {}

  // A column that was promoted after `read_` was taken has the same values in the rows that are still to come.
  [[gnu::always_inline]] void gather(std::size_t row, Value& value) const {
    (std::memcpy(field<Index>(value), read_[Index] + row * kParts<T>[Index].size, kParts<T>[Index].size), ...);
  }

  [[gnu::always_inline]] void scatter(std::size_t row, Value& value, Value& before) const {
    (scatter_part<Index>(row, value, before), ...);
  }

  void scatter(std::size_t row, Value& value) const { (store<Index>(row, value), ...); }

 private:
  static constexpr std::size_t kLargestCompared = 64;

  template <std::size_t Which>
  [[gnu::always_inline]] static std::byte* field(Value& value) {
    return reinterpret_cast<std::byte*>(&value) + kParts<T>[Which].offset;
  }

  template <std::size_t Which>
  [[gnu::always_inline]] void store(std::size_t row, Value& value) const {
    std::memcpy(write_[Which] + row * kParts<T>[Which].size, field<Which>(value), kParts<T>[Which].size);
  }

  template <std::size_t Which>
  [[gnu::always_inline]] void scatter_part(std::size_t row, Value& value, Value& before) const {
    if constexpr (kParts<T>[Which].size <= kLargestCompared) {
      const bool same = same_bits<kParts<T>[Which].size>(field<Which>(value), field<Which>(before));
      if (__builtin_constant_p(same) && same) return;
    }
    store<Which>(row, value);
  }

  const std::byte* read_[sizeof...(Index)];
  std::byte* write_[sizeof...(Index)];
};

template <class T>
class SoaRow {
 public:
  [[gnu::always_inline]] SoaRow(const SoaColumns<T>& columns, std::size_t row) : columns_(columns), row_(row) {
    columns.gather(row, value_);
    columns.gather(row, before_);
  }
  SoaRow(const SoaRow&) = delete;
  SoaRow& operator=(const SoaRow&) = delete;

  [[gnu::always_inline]] ~SoaRow() {
    if constexpr (!std::is_const_v<T>) columns_.scatter(row_, value_, before_);
  }

  [[gnu::always_inline]] T& get() { return value_; }

 private:
  const SoaColumns<T>& columns_;
  std::size_t row_;
  std::remove_const_t<T> value_;
  std::remove_const_t<T> before_;
};

// A function that takes a span of an (soa) component gets this many rows at a time, as copies with all their fields.
inline constexpr std::size_t kGatheredRows = 16;

template <class T>
class SoaRun {
 public:
  // Empty without a chunk.
  SoaRun(Chunk* chunk, std::size_t component, std::size_t begin, std::size_t end)
      : chunk_(chunk), component_(component), begin_(begin), count_(chunk != nullptr ? end - begin : 0) {
    if (count_ == 0) return;
    const SoaColumns<const T> columns(*chunk, component);
    for (std::size_t row = 0; row < count_; ++row) columns.gather(begin + row, values_[row]);
  }
  SoaRun(const SoaRun&) = delete;
  SoaRun& operator=(const SoaRun&) = delete;

  ~SoaRun() {
    if (std::is_const_v<T> || count_ == 0) return;
    const SoaColumns<T> columns(*chunk_, component_);
    for (std::size_t row = 0; row < count_; ++row) columns.scatter(begin_ + row, values_[row]);
  }

  std::span<T> get() { return {values_, count_}; }

 private:
  Chunk* chunk_;
  std::size_t component_;
  std::size_t begin_;
  std::size_t count_;
  std::remove_const_t<T> values_[kGatheredRows];
};

}  // namespace kiln::detail

// Reads verified blobs in place. The classes that `kiln generate` writes rest on this; each is one pointer, valid
// while the blob's bytes are.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "kiln/detail/unaligned.hpp"

namespace kiln {

static_assert(std::endian::native == std::endian::little, "baked files are little-endian");

template <class T>
class BlobList;

namespace detail {

// An offset counts from its own address.
inline const std::byte* follow_offset(const std::byte* at) {
  return at == nullptr ? nullptr : at + load<std::uint32_t>(at);
}

// A vector, like a string, is a count and then its elements.
template <class T>
std::span<const T> elements_at(const std::byte* vector) {
  const std::uint32_t count = vector == nullptr ? 0 : load<std::uint32_t>(vector);
  if (count == 0) return {};
  return {reinterpret_cast<const T*>(vector + sizeof(count)), count};
}

inline std::string_view string_at(const std::byte* string) {
  const std::span<const char> text = elements_at<char>(string);
  return {text.data(), text.size()};
}

// One table. An absent one has no fields, so it gives defaults.
class TableView {
 public:
  TableView() = default;
  explicit TableView(const std::byte* table) : table_(table) {}

  static TableView root(const std::byte* blob) { return TableView(follow_offset(blob)); }

  explicit operator bool() const { return table_ != nullptr; }

  // Null if the table lacks the field.
  const std::byte* find(std::uint16_t slot) const {
    if (table_ == nullptr) return nullptr;
    const std::byte* vtable = table_ - load<std::int32_t>(table_);
    const std::size_t entry = (std::size_t{slot} + 2) * sizeof(std::uint16_t);
    if (entry >= load<std::uint16_t>(vtable)) return nullptr;
    const auto offset = load<std::uint16_t>(vtable + entry);
    return offset == 0 ? nullptr : table_ + offset;
  }

  template <class T>
  T value(std::uint16_t slot, const T& fallback) const {
    const std::byte* field = find(slot);
    return field == nullptr ? fallback : load<T>(field);
  }

  template <class T>
  std::optional<T> optional(std::uint16_t slot) const {
    const std::byte* field = find(slot);
    if (field == nullptr) return std::nullopt;
    return load<T>(field);
  }

  std::string_view string(std::uint16_t slot, std::string_view fallback = {}) const {
    const std::byte* text = target(slot);
    return text == nullptr ? fallback : string_at(text);
  }

  TableView table(std::uint16_t slot) const { return TableView(target(slot)); }

  template <class T>
  std::span<const T> values(std::uint16_t slot) const {
    return elements_at<T>(target(slot));
  }

  template <class T>
  BlobList<T> list(std::uint16_t slot) const {
    return BlobList<T>(values<std::uint32_t>(slot));
  }

 private:
  const std::byte* target(std::uint16_t slot) const { return follow_offset(find(slot)); }

  const std::byte* table_ = nullptr;
};

}  // namespace detail

// A vector of tables, or of std::string_view.
template <class T>
class BlobList {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const std::uint32_t* offset) : offset_(offset) {}

    T operator*() const {
      const std::byte* element = detail::follow_offset(reinterpret_cast<const std::byte*>(offset_));
      if constexpr (std::is_same_v<T, std::string_view>) {
        return detail::string_at(element);
      } else {
        return T(detail::TableView(element));
      }
    }

    Iterator& operator++() {
      ++offset_;
      return *this;
    }
    Iterator operator++(int) { return Iterator(offset_++); }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const std::uint32_t* offset_ = nullptr;
  };

  using value_type = T;
  using const_iterator = Iterator;

  BlobList() = default;
  explicit BlobList(std::span<const std::uint32_t> offsets) : offsets_(offsets) {}

  std::size_t size() const { return offsets_.size(); }
  bool empty() const { return offsets_.empty(); }
  Iterator begin() const { return Iterator(offsets_.data()); }
  Iterator end() const { return Iterator(offsets_.data() + offsets_.size()); }

  T operator[](std::size_t index) const {
    assert(index < size());
    return *Iterator(offsets_.data() + index);
  }

 private:
  std::span<const std::uint32_t> offsets_;
};

}  // namespace kiln

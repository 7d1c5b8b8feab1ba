// A growing array of plain values, in bulk memory. Unlike a vector it can grow without writing to the new elements, so
// that threads can each fill a part, and appending is inline.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "base/bulk_memory.hpp"

namespace kiln::baker {

template <class T>
class BulkArray {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  BulkArray() = default;
  explicit BulkArray(std::size_t size) { extend(size); }
  BulkArray(const BulkArray& other) { append(other); }
  BulkArray(BulkArray&& other) noexcept { swap(other); }
  BulkArray& operator=(BulkArray other) noexcept {
    swap(other);
    return *this;
  }
  ~BulkArray() {
    if (begin_ != nullptr) free_bulk(begin_, bytes_of(capacity()));
  }

  std::size_t size() const { return end_ - begin_; }
  std::size_t capacity() const { return limit_ - begin_; }
  bool empty() const { return end_ == begin_; }

  T* data() { return begin_; }
  T* begin() { return begin_; }
  T* end() { return end_; }
  const T* data() const { return begin_; }
  const T* begin() const { return begin_; }
  const T* end() const { return end_; }

  T& operator[](std::size_t index) {
    assert(index < size());
    return begin_[index];
  }
  const T& operator[](std::size_t index) const {
    assert(index < size());
    return begin_[index];
  }
  const T& back() const { return (*this)[size() - 1]; }

  // Adds elements that have no values yet, and returns the first.
  T* extend(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - end_)) [[unlikely]]
      grow(count);
    return std::exchange(end_, end_ + count);
  }

  // Neither takes elements of this array.
  void push_back(const T& value) {
    if (end_ == limit_) [[unlikely]]
      grow(1);
    new (end_++) T(value);
  }
  void append(std::span<const T> values) {
    if (!values.empty()) std::memcpy(extend(values.size()), values.data(), values.size_bytes());
  }

  void truncate(std::size_t size) { end_ = begin_ + size; }
  void clear() { end_ = begin_; }

  void reserve(std::size_t count) {
    if (count <= capacity()) return;
    BulkArray larger;
    larger.begin_ = static_cast<T*>(allocate_bulk(bytes_of(count)));
    larger.end_ = larger.begin_ + size();
    larger.limit_ = larger.begin_ + count;
    if (!empty()) std::memcpy(larger.begin_, begin_, bytes_of(size()));
    swap(larger);
  }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
  static std::size_t bytes_of(std::size_t count) { return count * sizeof(T); }

  [[gnu::noinline]] void grow(std::size_t more) { reserve(std::max(size() + more, capacity() + capacity() / 2 + 4)); }

  void swap(BulkArray& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

}  // namespace kiln::baker

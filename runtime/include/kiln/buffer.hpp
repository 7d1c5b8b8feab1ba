// One entity's elements of a (buffer) component: a view, which lasts until the next structural change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace kiln {
namespace detail {

class Pool;

// What a buffer's column holds for each row. Baked elements stay in their section until they are opened to writing.
struct BufferHeader {
  std::byte* data = nullptr;
  std::uint32_t size = 0;      // in bytes, like the next
  std::uint32_t capacity = 0;  // zero unless the elements are a block of the pool
};

// Makes the elements the header's own, with room for at least `size` bytes. The limit is 2 GiB.
void reserve_buffer(BufferHeader& header, std::size_t size, Pool& pool);

}  // namespace detail

// Buffer<const T> only reads. A null one, for an entity without the component, is empty and false, and must not be
// changed.
template <class T>
class Buffer {
 public:
  using value_type = std::remove_const_t<T>;
  using iterator = T*;

  Buffer() = default;
  Buffer(detail::BufferHeader* header, detail::Pool* pool) : header_(header), pool_(pool) {
    if constexpr (!std::is_const_v<T>) {
      if (header != nullptr) reserve(size());
    }
  }

  explicit operator bool() const { return header_ != nullptr; }

  T* data() const { return header_ != nullptr ? reinterpret_cast<T*>(header_->data) : nullptr; }
  std::size_t size() const { return header_ != nullptr ? header_->size / sizeof(T) : 0; }
  bool empty() const { return size() == 0; }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }
  T& operator[](std::size_t index) const { return data()[index]; }
  T& front() const { return *begin(); }
  T& back() const { return end()[-1]; }

  // As std::vector's, with indices for iterators. Growing invalidates pointers to the elements. Different entities'
  // buffers may grow at once.
  void reserve(std::size_t count) const {
    static_assert(!std::is_const_v<T>, "this buffer is read-only");
    if (count * sizeof(T) > header_->capacity) detail::reserve_buffer(*header_, count * sizeof(T), *pool_);
  }

  void resize(std::size_t count, value_type value = {}) const {
    reserve(count);
    for (std::size_t index = size(); index < count; ++index) data()[index] = value;
    header_->size = static_cast<std::uint32_t>(count * sizeof(T));
  }

  void push_back(value_type value) const { resize(size() + 1, value); }
  void pop_back() const { resize(size() - 1); }
  void clear() const { resize(0); }

  void insert(std::size_t index, value_type value) const {
    push_back(value);
    for (std::size_t at = size() - 1; at > index; --at) data()[at] = data()[at - 1];
    data()[index] = value;
  }

  void erase(std::size_t index) const {
    for (std::size_t at = index + 1; at < size(); ++at) data()[at - 1] = data()[at];
    pop_back();
  }

 private:
  detail::BufferHeader* header_ = nullptr;
  detail::Pool* pool_ = nullptr;
};

}  // namespace kiln

// So it converts to a std::span, even as a temporary.
template <class T>
inline constexpr bool std::ranges::enable_borrowed_range<kiln::Buffer<T>> = true;

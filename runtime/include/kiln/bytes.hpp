// Immutable bytes and whatever keeps them there: a mapping, a slice of one, or a buffer. Copies share them.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace kiln {

class Bytes {
 public:
  Bytes() = default;
  Bytes(std::span<const std::byte> span, std::shared_ptr<const void> owner) : span_(span), owner_(std::move(owner)) {}

  // Takes over a contiguous container, such as a vector or a string.
  template <class Container>
  static Bytes adopt(Container container) {
    auto owner = std::make_shared<const Container>(std::move(container));
    return {std::as_bytes(std::span(*owner)), owner};
  }

  // A copy that starts on a 64-byte boundary, as baked files must.
  static Bytes aligned_copy(std::span<const std::byte> bytes);

  const std::byte* data() const { return span_.data(); }
  std::size_t size() const { return span_.size(); }
  bool empty() const { return span_.empty(); }
  std::span<const std::byte> span() const { return span_; }
  std::string_view text() const { return {reinterpret_cast<const char*>(data()), size()}; }
  Bytes slice(std::size_t offset, std::size_t count) const { return {span_.subspan(offset, count), owner_}; }

 private:
  std::span<const std::byte> span_;
  std::shared_ptr<const void> owner_;
};

}  // namespace kiln

// Packs numbers and texts into bytes, and reads them back. A count takes seven bits a byte, the lowest first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace kiln::detail {

struct ByteWriter {
  void count(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
  }
  void raw(std::span<const std::byte> data) { bytes.append(reinterpret_cast<const char*>(data.data()), data.size()); }
  void text(std::string_view data) {
    count(data.size());
    bytes += data;
  }
  template <class T>
  void value(const T& plain) {
    raw(std::as_bytes(std::span(&plain, 1)));
  }

  std::string bytes;
};

// Past the end, or after fail(), it gives zeros and empty texts.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool is_sound() const { return is_sound_; }
  bool is_done() const { return is_sound_ && rest_.empty(); }
  void fail() {
    is_sound_ = false;
    rest_ = {};
  }

  std::uint64_t count() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = value<std::uint8_t>();
      number |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return number;
    }
    fail();
    return 0;
  }

  // A count that must be less than `end`.
  std::uint32_t below(std::size_t end) {
    const std::uint64_t number = count();
    if (number >= end || number > UINT32_MAX) fail();
    return is_sound_ ? static_cast<std::uint32_t>(number) : 0;
  }

  // A count of things that each take at least a byte.
  std::uint32_t length() { return below(rest_.size()); }

  std::string_view raw(std::uint64_t size) {
    if (size > rest_.size()) fail();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void raw(std::span<std::byte> into) { raw(into.size()).copy(reinterpret_cast<char*>(into.data()), into.size()); }
  std::string_view text() { return raw(count()); }
  template <class T>
  T value() {
    T plain{};
    raw(std::as_writable_bytes(std::span(&plain, 1)));
    return plain;
  }

 private:
  std::string_view rest_;
  bool is_sound_ = true;
};

}  // namespace kiln::detail

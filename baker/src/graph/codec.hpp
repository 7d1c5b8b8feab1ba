// Turns values into bytes and back, for the cache. Equal values give equal bytes, so a hash of those tells whether a
// step's output has changed. Numbers, texts, containers and plain structs need no code; specialise Codec for the rest.
// The bytes are only ever read by the code that wrote them, so they have no versions.
//
// They may be forged, though. A type says what must hold of it with a member `bool is_sound() const`, which decoding
// calls; an enum, whose values count from zero, with a function `last_of(Enum)` beside it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/bulk_array.hpp"
#include "base/payload.hpp"
#include "base/soundness.hpp"
#include "graph/members.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {

class StepContext;

template <class T>
struct Codec;

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

class Encoder {
 public:
  // With HashOnly it needs little memory, and has no text() to give.
  enum class Purpose { Bytes, HashOnly };
  explicit Encoder(Purpose purpose = Purpose::Bytes) : purpose_(purpose) {}

  template <class... T>
  void operator()(const T&... values) {
    (Codec<T>::encode(*this, values), ...);
  }

  void raw(const void* data, std::size_t size) {
    if (size > capacity_ - size_) [[unlikely]]
      return append_slowly(data, size);
    if (size != 0) std::memcpy(buffer_.get() + size_, data, size);
    size_ += size;
  }
  void count(std::size_t number);
  void payload(const Payload& payload);

  // One that will not be loaded again in this bake.
  void spare_payload(const Payload& payload);

  std::string_view text() const { return {buffer_.get(), size_}; }
  ContentHash hash() const { return hash_content(bytes_of(text())); }
  Bytes take();
  const std::vector<Payload>& payloads() const { return payloads_; }
  const std::vector<Payload>& spare_payloads() const { return spare_payloads_; }

 private:
  void append_slowly(const void* data, std::size_t size);

  Purpose purpose_;
  std::unique_ptr<char[]> buffer_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Payload> payloads_;
  std::vector<Payload> spare_payloads_;
};

// Throws Undecodable rather than read past the end, give what is not sound, or take far more memory than its bytes do.
class Decoder {
 public:
  // Gives each payload of the bytes in turn.
  class Payloads {
   public:
    virtual Payload next(const ContentHash& hash, std::size_t size) = 0;

   protected:
    ~Payloads() = default;
  };

  explicit Decoder(std::string_view text, StepContext* context = nullptr, Payloads* payloads = nullptr)
      : rest_(text), room_(kLeastRoom + kRoomPerByte * text.size()), context_(context), payloads_(payloads) {}

  template <class... T>
  void operator()(T&... values) {
    (decode(values), ...);
  }

  template <class T>
  T get() {
    T value{};
    (*this)(value);
    return value;
  }

  std::string_view raw(std::size_t size) {
    if (size > rest_.size()) throw Undecodable();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::size_t count();

  // A count of things that each take at least one byte here, and `size` in memory.
  std::size_t length(std::size_t size);
  Payload payload();

  bool at_end() const { return rest_.empty(); }

  // For values that point into the outputs of other steps.
  StepContext& context() const;

 private:
  static constexpr std::size_t kLeastRoom = std::size_t{64} << 20;
  static constexpr std::size_t kRoomPerByte = 10;

  template <class T>
  void decode(T& value) {
    Codec<T>::decode(*this, value);
    if constexpr (requires { value.is_sound(); }) require_sound(value.is_sound());
  }
  void take_room(std::size_t size);

  std::string_view rest_;
  std::size_t room_;
  StepContext* context_;
  Payloads* payloads_;
};

template <class... T>
ContentHash hash_of(const T&... values) {
  Encoder encoder(Encoder::Purpose::HashOnly);
  encoder(values...);
  return encoder.hash();
}

template <class... T>
Bytes encoded(const T&... values) {
  Encoder encoder;
  encoder(values...);
  return encoder.take();
}

// Nothing if there are no bytes, or they are not a T.
template <class T>
std::optional<T> decoded(const std::optional<Bytes>& bytes) {
  try {
    return bytes ? std::optional(Decoder(bytes->text()).get<T>()) : std::nullopt;
  } catch (const Undecodable&) {
    return std::nullopt;
  }
}

// For a type that has no padding, pointers, bools or enums.
template <class T>
struct RawCodec {
  static void encode(Encoder& out, const T& value) { out.raw(&value, sizeof value); }
  static void decode(Decoder& in, T& value) { std::memcpy(&value, in.raw(sizeof value).data(), sizeof value); }
};

// Any bytes are one of these.
template <class T>
concept Number = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_same_v<T, std::byte>;

template <class T>
concept Enum = std::is_enum_v<T> && !Number<T>;

template <class T>
concept Container = requires(T container) { container.insert(container.end(), *container.begin()); };

template <class T>
struct Codec {
  static_assert(std::is_aggregate_v<T>, "specialise Codec for this type");
  static void encode(Encoder& out, const T& value) {
    visit_members<T>(value, [&](const auto&... members) { out(members...); });
  }
  static void decode(Decoder& in, T& value) {
    visit_members<T>(value, [&](auto&... members) { in(members...); });
  }
};

template <Number T>
struct Codec<T> : RawCodec<T> {};

template <>
struct Codec<bool> : RawCodec<bool> {
  static void decode(Decoder& in, bool& value) {
    const auto byte = in.get<std::uint8_t>();
    require_sound(byte <= 1);
    value = byte != 0;
  }
};

template <Enum T>
struct Codec<T> : RawCodec<T> {
  static void decode(Decoder& in, T& value) {
    using Unsigned = std::make_unsigned_t<T>;
    const auto number = in.get<Unsigned>();
    require_sound(number <= static_cast<Unsigned>(last_of(T())));
    value = static_cast<T>(number);
  }
};

template <>
struct Codec<ContentHash> : RawCodec<ContentHash> {};

template <>
struct Codec<Payload> {
  static void encode(Encoder& out, const Payload& payload) { out.payload(payload); }
  static void decode(Decoder& in, Payload& payload) { payload = in.payload(); }
};

// A decoded one points into the decoder's bytes.
template <>
struct Codec<std::string_view> {
  static void encode(Encoder& out, std::string_view text) {
    out.count(text.size());
    out.raw(text.data(), text.size());
  }
  static void decode(Decoder& in, std::string_view& text) { text = in.raw(in.count()); }
};

template <class T>
struct Codec<std::optional<T>> {
  static void encode(Encoder& out, const std::optional<T>& value) {
    out(value.has_value());
    if (value) out(*value);
  }
  static void decode(Decoder& in, std::optional<T>& value) {
    if (in.get<bool>()) in(value.emplace());
  }
};

template <class First, class Second>
struct Codec<std::pair<First, Second>> {
  static void encode(Encoder& out, const std::pair<First, Second>& pair) { out(pair.first, pair.second); }
  static void decode(Decoder& in, std::pair<First, Second>& pair) { in(pair.first, pair.second); }
};

template <Container T>
struct Codec<T> {
  static_assert(
      !requires { typename T::hasher; }, "a hash table has no order");
  using Element = typename T::value_type;
  static constexpr bool kIsArray = requires(T array) { array.data(); };

  static void encode(Encoder& out, const T& container) {
    out.count(container.size());
    if constexpr (kIsArray && Number<Element>) {
      out.raw(container.data(), container.size() * sizeof(Element));
    } else {
      for (const Element& element : container) out(element);
    }
  }

  static void decode(Decoder& in, T& container) {
    constexpr std::size_t kTreeNode = 4 * sizeof(void*);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): elements may be pointers
    const std::size_t size = in.length(sizeof(Element) + (kIsArray ? 0 : kTreeNode));
    if constexpr (kIsArray && Number<Element>) {
      const std::string_view bytes = in.raw(size * sizeof(Element));
      container.resize(size);
      if (size != 0) std::memcpy(container.data(), bytes.data(), bytes.size());
    } else if constexpr (kIsArray) {
      container.resize(size);
      for (Element& element : container) in(element);
    } else if constexpr (requires { typename T::mapped_type; }) {
      using Entry = std::pair<typename T::key_type, typename T::mapped_type>;
      for (std::size_t index = 0; index < size; ++index) container.insert(container.end(), in.get<Entry>());
    } else {
      for (std::size_t index = 0; index < size; ++index) container.insert(container.end(), in.get<Element>());
    }
  }
};

template <class T>
struct Codec<BulkArray<T>> {
  static void encode(Encoder& out, const BulkArray<T>& array) {
    out.count(array.size());
    if constexpr (Number<T>) {
      out.raw(array.data(), array.size() * sizeof(T));
    } else {
      for (const T& element : array) out(element);
    }
  }

  static void decode(Decoder& in, BulkArray<T>& array) {
    const std::size_t size = in.length(sizeof(T));
    array.reserve(size);
    if constexpr (Number<T>) {
      const std::string_view bytes = in.raw(size * sizeof(T));
      if (size != 0) std::memcpy(array.extend(size), bytes.data(), bytes.size());
    } else {
      for (std::size_t index = 0; index < size; ++index) array.push_back(in.get<T>());
    }
  }
};

// A member that the cache does not keep.
template <class T>
struct Transient {
  T value{};
};

template <class T>
struct Codec<Transient<T>> {
  static void encode(Encoder& /*out*/, const Transient<T>& /*value*/) {}
  static void decode(Decoder& /*in*/, Transient<T>& /*value*/) {}
};

}  // namespace kiln::baker

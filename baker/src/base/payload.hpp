// Bytes that a step has made, and that may be in memory or only in the cache. A bake passes most of them on by their
// hash alone, and never loads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "kiln/bytes.hpp"
#include "kiln/function_ref.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {

// Small payloads share an object of the cache.
struct PayloadPlace {
  ContentHash object;
  std::uint64_t offset = 0;
};

class PayloadReader {
 public:
  // Throws if the cache has lost them, or has others there.
  virtual Bytes read(const PayloadPlace& place, std::size_t size, const ContentHash& hash) = 0;

 protected:
  ~PayloadReader() = default;
};

// Copies share the bytes. Safe to use from several threads.
class Payload {
 public:
  Payload() = default;
  Payload(Bytes bytes);
  Payload(const ContentHash& hash, std::size_t size, const PayloadPlace& place, PayloadReader& reader);

  // A copy of bytes that a record holds itself.
  static Payload from_record(std::span<const std::byte> bytes);

  std::size_t size() const;
  ContentHash hash() const;

  // Leaves them out of memory if they are.
  Bytes load() const;

  // These keep them in memory from then on.
  const Bytes& bytes() const;
  const std::byte* data() const { return bytes().data(); }
  std::span<const std::byte> span() const { return bytes().span(); }

  // Throws Undecodable if they have come from a cache and fail the test, which is not repeated once it has passed.
  void check(FunctionRef<bool()> is_sound) const;

  bool is_in_memory() const;
  std::optional<PayloadPlace> place() const;
  void set_place(const PayloadPlace& place, PayloadReader& reader) const;

  // Frees the memory, if they have a place and nothing is keeping them.
  void release() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kiln::baker

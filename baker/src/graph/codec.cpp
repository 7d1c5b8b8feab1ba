#include "graph/codec.hpp"

#include <algorithm>
#include <array>

namespace kiln::baker {

void Encoder::count(std::size_t number) {
  for (; number >= 128; number >>= 7) (*this)(static_cast<std::uint8_t>(number | 128));
  (*this)(static_cast<std::uint8_t>(number));
}

void Encoder::payload(const Payload& payload) {
  count(payload.size());
  if (payload.size() == 0) return;
  (*this)(payload.hash());
  if (purpose_ == Purpose::Bytes) payloads_.push_back(payload);
}

void Encoder::spare_payload(const Payload& payload) {
  this->payload(payload);
  if (purpose_ == Purpose::Bytes) spare_payloads_.push_back(payload);
}

Bytes Encoder::take() {
  const std::span<const std::byte> bytes = bytes_of(text());
  size_ = capacity_ = 0;
  return {bytes, std::shared_ptr<char[]>(std::move(buffer_))};
}

void Encoder::append_slowly(const void* data, std::size_t size) {
  constexpr std::size_t kFirstCapacity = 256;
  constexpr std::size_t kMostUnhashed = std::size_t{32} << 10;
  if (purpose_ == Purpose::HashOnly && size_ + size > kMostUnhashed) {
    const std::array<ContentHash, 2> hashes = {hash(), hash_content({static_cast<const std::byte*>(data), size})};
    size_ = 0;
    return raw(hashes.data(), sizeof hashes);
  }
  // More than a large array needs, so that what follows it does not copy it again.
  capacity_ = std::max({kFirstCapacity, 2 * capacity_, (size_ + size) / 2 * 3});
  auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
  std::copy_n(buffer_.get(), size_, larger.get());
  buffer_ = std::move(larger);
  raw(data, size);
}

std::size_t Decoder::count() {
  std::size_t number = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = get<std::uint8_t>();
    number |= std::size_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
  throw Undecodable();
}

std::size_t Decoder::length(std::size_t size) {
  const std::size_t number = count();
  require_sound(number <= rest_.size());
  take_room(number * size);
  return number;
}

void Decoder::take_room(std::size_t size) {
  require_sound(size <= room_);
  room_ -= size;
}

Payload Decoder::payload() {
  const std::size_t size = count();
  if (size == 0) return {};
  if (payloads_ == nullptr) throw Undecodable();
  Payload payload = payloads_->next(get<ContentHash>(), size);
  if (payload.is_in_memory()) take_room(size);
  return payload;
}

StepContext& Decoder::context() const {
  if (context_ == nullptr) throw Undecodable();
  return *context_;
}

}  // namespace kiln::baker

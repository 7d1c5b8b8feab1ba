#include "base/payload.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "base/soundness.hpp"

namespace kiln::baker {

struct Payload::State {
  std::size_t size = 0;
  std::atomic<bool> is_unchecked = false;
  std::mutex mutex;  // for the rest
  std::optional<ContentHash> hash;
  std::optional<Bytes> bytes;
  bool is_kept = false;
  PayloadPlace place;
  PayloadReader* reader = nullptr;  // null without a place
};

Payload::Payload(Bytes bytes) : state_(std::make_shared<State>()) {
  state_->size = bytes.size();
  state_->bytes = std::move(bytes);
}

Payload::Payload(const ContentHash& hash, std::size_t size, const PayloadPlace& place, PayloadReader& reader)
    : state_(std::make_shared<State>()) {
  state_->size = size;
  state_->is_unchecked = true;
  state_->hash = hash;
  state_->place = place;
  state_->reader = &reader;
}

Payload Payload::from_record(std::span<const std::byte> bytes) {
  Payload payload(Bytes::aligned_copy(bytes));
  payload.state_->is_unchecked = true;
  return payload;
}

std::size_t Payload::size() const {
  return state_ ? state_->size : 0;
}

ContentHash Payload::hash() const {
  if (!state_) return hash_content({});
  const std::lock_guard lock(state_->mutex);
  if (!state_->hash) state_->hash = hash_content(state_->bytes->span());
  return *state_->hash;
}

Bytes Payload::load() const {
  if (!state_) return {};
  const std::lock_guard lock(state_->mutex);
  return state_->bytes ? *state_->bytes : state_->reader->read(state_->place, state_->size, *state_->hash);
}

const Bytes& Payload::bytes() const {
  static const Bytes none;
  if (!state_) return none;
  const std::lock_guard lock(state_->mutex);
  if (!state_->bytes) state_->bytes = state_->reader->read(state_->place, state_->size, *state_->hash);
  state_->is_kept = true;
  return *state_->bytes;
}

void Payload::check(FunctionRef<bool()> is_sound) const {
  if (!state_ || !state_->is_unchecked) return;
  require_sound(is_sound());
  state_->is_unchecked = false;
}

bool Payload::is_in_memory() const {
  if (!state_) return true;
  const std::lock_guard lock(state_->mutex);
  return state_->bytes.has_value();
}

std::optional<PayloadPlace> Payload::place() const {
  if (!state_) return std::nullopt;
  const std::lock_guard lock(state_->mutex);
  return state_->reader != nullptr ? std::optional(state_->place) : std::nullopt;
}

void Payload::set_place(const PayloadPlace& place, PayloadReader& reader) const {
  if (!state_) return;
  const std::lock_guard lock(state_->mutex);
  state_->place = place;
  state_->reader = &reader;
}

void Payload::release() const {
  if (!state_) return;
  const std::lock_guard lock(state_->mutex);
  if (state_->reader != nullptr && state_->hash && !state_->is_kept) state_->bytes.reset();
}

}  // namespace kiln::baker

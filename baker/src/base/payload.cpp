#include "base/payload.hpp"

#include <mutex>
#include <utility>

namespace kiln::baker {

struct Payload::State {
  std::size_t size = 0;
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
  state_->hash = hash;
  state_->place = place;
  state_->reader = &reader;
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
  return state_->bytes ? *state_->bytes : state_->reader->read(state_->place, state_->size);
}

const Bytes& Payload::bytes() const {
  static const Bytes none;
  if (!state_) return none;
  const std::lock_guard lock(state_->mutex);
  if (!state_->bytes) state_->bytes = state_->reader->read(state_->place, state_->size);
  state_->is_kept = true;
  return *state_->bytes;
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

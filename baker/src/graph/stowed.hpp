// A large part of a step's output that is stored apart from the rest, and decoded only by those that use it.
#pragma once

#include <memory>
#include <utility>

#include "graph/codec.hpp"
#include "graph/step_context.hpp"

namespace kiln::baker {

template <class T>
class Stowed {
 public:
  Stowed() = default;

  // Encodes it at once if it will be stored, so that a parallel loop can share that work.
  Stowed(T value, const StepContext& context) : value_(std::make_shared<const T>(std::move(value))) {
    if (!context.is_stored()) return;
    payload_ = encoded(*value_);
    context.store_ahead(payload_);
  }

  // The context is for a value that points into the schemas.
  std::shared_ptr<const T> load(StepContext* context = nullptr) const {
    return value_ ? value_ : std::make_shared<const T>(Decoder(payload_.load().text(), context).template get<T>());
  }

  bool is_loaded() const { return value_ != nullptr; }

  // Empty if it is not stored.
  const Payload& payload() const { return payload_; }

 private:
  friend struct Codec<Stowed>;

  std::shared_ptr<const T> value_;  // null if it came from the cache
  Payload payload_;
};

template <class T>
struct Codec<Stowed<T>> {
  static void encode(Encoder& out, const Stowed<T>& stowed) {
    if (!stowed.value_) return out.payload(stowed.payload_);
    out.spare_payload(stowed.payload_.size() != 0 ? stowed.payload_ : Payload(encoded(*stowed.value_)));
  }
  static void decode(Decoder& in, Stowed<T>& stowed) { in(stowed.payload_); }
};

}  // namespace kiln::baker

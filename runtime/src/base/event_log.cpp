#include "kiln/detail/event_log.hpp"

#include "base/audience.hpp"

namespace kiln::detail {

void EventLog::add(const TypeTag& type, const void* event, std::size_t size) {
  if (runs_.empty() || runs_.back().type != &type) runs_.push_back({&type, size});
  ++runs_.back().count;
  ++count_;
  const auto* first = static_cast<const std::byte*>(event);
  bytes_.insert(bytes_.end(), first, first + size);
}

void EventLog::take(EventLog& other) {
  runs_.insert(runs_.end(), other.runs_.begin(), other.runs_.end());
  bytes_.insert(bytes_.end(), other.bytes_.begin(), other.bytes_.end());
  count_ += other.count_;
  other.clear();
}

void EventLog::clear() {
  runs_.clear();
  bytes_.clear();
  count_ = 0;
}

bool hears(const Audience& audience, const TypeTag& type) {
  return audience.hears(type);
}

}  // namespace kiln::detail

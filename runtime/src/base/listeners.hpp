// Functions that hear of one kind of event, in the order added. They may add and remove others, and themselves.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>

namespace kiln::detail {

template <class Event>
class Listeners {
 public:
  using Function = std::function<void(const Event&)>;

  bool empty() const { return functions_.empty(); }

  // Ids must grow.
  void add(std::uint32_t id, Function function) {
    if (function) functions_.emplace(id, std::make_shared<Function>(std::move(function)));
  }
  void remove(std::uint32_t id) { functions_.erase(id); }

  // One that is added meanwhile does not hear this event.
  void tell(const Event& event) const {
    const std::uint32_t last = empty() ? 0 : functions_.rbegin()->first;
    for (auto next = functions_.begin(); next != functions_.end() && next->first <= last;) {
      const auto [id, function] = *next;
      (*function)(event);
      next = functions_.upper_bound(id);
    }
  }

 private:
  std::map<std::uint32_t, std::shared_ptr<Function>> functions_;
};

}  // namespace kiln::detail

// What Connections keep going. The functions in a list may add to it and end any of it while it is walked.
#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace kiln::detail {

class Connected {
 public:
  virtual void end() = 0;

 protected:
  ~Connected() = default;
};

template <class T>
class Connections {
 public:
  Connections() = default;
  Connections(const Connections&) = delete;
  ~Connections() {
    for (const auto& entry : entries_) entry->list = nullptr;
  }

  template <class... Arguments>
  std::weak_ptr<Connected> add(Arguments&&... arguments) {
    return entries_.emplace_back(std::make_shared<Entry>(this, std::forward<Arguments>(arguments)...));
  }

  // Visits those that were there when it began, in the order added. `visit` also gets a flag that says whether that
  // one still goes on.
  template <class Visit>
  void each(const Visit& visit) {
    ++walks_;
    for (std::size_t index = 0, end = entries_.size(); index < end; ++index) {
      Entry& entry = *entries_[index];
      if (entry.goes_on) visit(entry.value, std::as_const(entry.goes_on));
    }
    --walks_;
    sweep();
  }

 private:
  struct Entry final : Connected {
    template <class... Arguments>
    explicit Entry(Connections* owner, Arguments&&... arguments)
        : list(owner), value(std::forward<Arguments>(arguments)...) {}

    void end() override {
      goes_on = false;
      if (list == nullptr) return;
      list->has_ended_ = true;
      list->sweep();
    }

    Connections* list;
    bool goes_on = true;
    T value;
  };

  void sweep() {
    if (walks_ != 0 || !std::exchange(has_ended_, false)) return;
    // What a function has captured may end further connections as it goes, so the list must be whole by then.
    std::vector<std::shared_ptr<Entry>> ended;
    std::ranges::copy_if(entries_, std::back_inserter(ended), [](const auto& entry) { return !entry->goes_on; });
    std::erase_if(entries_, [](const auto& entry) { return !entry->goes_on; });
  }

  std::vector<std::shared_ptr<Entry>> entries_;
  int walks_ = 0;
  bool has_ended_ = false;
};

}  // namespace kiln::detail

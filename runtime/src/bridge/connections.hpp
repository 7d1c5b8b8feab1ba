// What Connections keep going. The functions in a list may add to it and end any of it while it is walked.
#pragma once

#include <memory>
#include <optional>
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
    const auto entry = std::make_shared<Entry>(this);
    entry->value.emplace(std::forward<Arguments>(arguments)...);
    return entries_.emplace_back(entry);
  }

  // Visits those that were there when it began, in the order added. `visit` also gets a flag that says whether that
  // one still goes on. It must not walk this list.
  template <class Visit>
  void each(const Visit& visit) {
    is_walked_ = true;
    for (std::size_t index = 0, end = entries_.size(); index < end; ++index) {
      Entry& entry = *entries_[index];
      if (!entry.goes_on) continue;
      entry.is_visited = true;
      visit(*entry.value, std::as_const(entry.goes_on));
      entry.is_visited = false;
      if (!entry.goes_on) entry.value.reset();
    }
    is_walked_ = false;
    compact();
  }

  // Null if none goes on.
  const T* newest() const {
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
      if ((*entry)->goes_on) return &*(*entry)->value;
    }
    return nullptr;
  }

 private:
  struct Entry final : Connected {
    explicit Entry(Connections* owner) : list(owner) {}

    void end() override {
      goes_on = false;
      if (list != nullptr) {
        ++list->ended_;
        list->compact();
      }
      if (!is_visited) value.reset();
    }

    Connections* list;
    bool goes_on = true;
    bool is_visited = false;
    std::optional<T> value;
  };

  void compact() {
    if (is_walked_ || 2 * ended_ <= entries_.size()) return;
    std::erase_if(entries_, [](const auto& entry) { return !entry->goes_on; });
    ended_ = 0;
  }

  std::vector<std::shared_ptr<Entry>> entries_;
  std::size_t ended_ = 0;
  bool is_walked_ = false;
};

}  // namespace kiln::detail

// Events of any types, as bytes, in the order in which they were emitted.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kiln/detail/type_tag.hpp"

namespace kiln::detail {

class EventLog {
 public:
  // Consecutive events of one type.
  struct Run {
    const TypeTag* type = nullptr;
    std::size_t size = 0;  // of each
    std::size_t count = 0;
  };

  void add(const TypeTag& type, const void* event, std::size_t size);

  // Moves the other's events to the end of these. Like clear(), it keeps the memory.
  void take(EventLog& other);
  void clear();

  std::size_t count() const { return count_; }
  std::span<const Run> runs() const { return runs_; }
  const std::byte* bytes() const { return bytes_.data(); }

 private:
  std::vector<Run> runs_;
  std::vector<std::byte> bytes_;
  std::size_t count_ = 0;
};

// The types of event that somebody has subscribed to.
class Audience;
bool hears(const Audience& audience, const TypeTag& type);

}  // namespace kiln::detail

// Hears how a store's components are used, and by whom. A store has one only while a worksheet is recorded.
#pragma once

#include <cstdint>
#include <string_view>

#include "kiln/layout.hpp"

namespace kiln::detail {

enum class Touch {
  Selects,
  AsksToRead,
  AsksToWrite,
  VisitsRows,
  LooksUp,
  OpensToWriting,
};

class Observer {
 public:
  // From any thread.
  virtual void note(const ComponentLayout& layout, Touch touch, std::uint64_t count = 1) = 0;

  // All that happens from one of these to the next is the doing of that system, of its commands, or of no system.
  virtual void begin_system(std::string_view name, bool is_built_in) = 0;
  virtual void begin_commands(std::string_view system) = 0;
  virtual void end_frame() = 0;

 protected:
  ~Observer() = default;
};

}  // namespace kiln::detail

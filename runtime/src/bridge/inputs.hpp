// The components that ordinary code gives in every frame.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "bridge/connections.hpp"
#include "kiln/detail/handlers.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

class Inputs {
 public:
  std::weak_ptr<Connected> add(InputSource source);

  // These are two steps because the commands between them may load a scene that has the singleton.
  void pull();
  void write(WorldState& world);

 private:
  struct Input {
    InputSource kind;  // without a function
    Connections<std::function<void(std::byte*)>> pulls;
    std::vector<std::byte> value;
    bool was_pulled = false;
    bool is_due = false;
    Entity made;  // for want of one that had the component
  };

  static void write(Input& input, WorldState& world);

  std::deque<Input> inputs_;
};

}  // namespace kiln::detail

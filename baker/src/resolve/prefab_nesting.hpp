// Checks how prefabs place each other before any is resolved: a cycle would never end, and a few small files can
// multiply into more entities than memory holds.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "kiln/function_ref.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

struct PrefabOutline {
  struct Use {
    std::uint64_t count = 0;  // of the instances that keep all their parts
    Location first;
  };

  std::uint64_t entities = 1;
  std::map<std::string, Use> prefabs;  // that it places
};

// Reports nothing: resolving the prefab does.
PrefabOutline outline_prefab(const std::string& path, Inputs& inputs);

enum class Nesting { Sound, Endless, TooLarge };

constexpr Nesting last_of(Nesting /*any*/) {
  return Nesting::TooLarge;
}

// Reports a cycle, nesting past the limit, or too many entities.
Nesting check_nesting(const std::string& path, FunctionRef<const PrefabOutline&(const std::string&)> outline_of,
                      const Limits& limits, Diagnostics& diagnostics);

}  // namespace kiln::baker

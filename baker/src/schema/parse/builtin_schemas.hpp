// The files of schemas/components, which the build embeds.
#pragma once

#include <span>
#include <string_view>

namespace kiln::baker {

struct BuiltinSchema {
  std::string_view name;
  std::string_view text;
};

// Sorted by name, which puts kiln.fbs first.
std::span<const BuiltinSchema> builtin_schemas();

}  // namespace kiln::baker

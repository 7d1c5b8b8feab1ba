// The bounds on what a project's files may ask for, which "limits" in kiln.json changes. See docs/limits.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace kiln::baker {

class Diagnostics;
class Inputs;

struct Limits {
  using Member = std::uint64_t Limits::*;

  std::uint64_t json_nesting = 256;
  std::uint64_t prefab_nesting = 64;
  std::uint64_t prefab_entities = std::uint64_t{1} << 20;
  std::uint64_t prefab_mib = 256;
  std::uint64_t layer_entities = std::uint64_t{1} << 25;
  std::uint64_t layer_mib = 16384;
  std::uint64_t former_ids = 64;
  std::uint64_t model_mib = 256;
  std::uint64_t model_ratio = 16;
  std::uint64_t image_side = 32768;
  std::uint64_t image_mib = 256;
  std::uint64_t image_ratio = 256;
  std::uint64_t schema_files = 1024;
  std::uint64_t schema_mib = 4;
  std::uint64_t schema_declarations = 8192;

  // How the message that refuses something for a limit ends: which key raises it.
  std::string advice(Member limit) const;

  // Those of models and images, with the rest at their defaults.
  Limits for_imports() const;

  // Whether a project may set them.
  bool is_sound() const;
};

inline constexpr Limits kDefaultLimits;

// The most that a project may set. Those of nesting, and of schema files, keep recursion within a thread's stack.
inline constexpr Limits kHighestLimits = {.json_nesting = 1024,
                                          .prefab_nesting = 128,
                                          .prefab_entities = std::uint64_t{1} << 30,
                                          .prefab_mib = std::uint64_t{1} << 20,
                                          .layer_entities = std::uint64_t{1} << 30,
                                          .layer_mib = std::uint64_t{1} << 20,
                                          .former_ids = 4096,
                                          .model_mib = 65536,
                                          .model_ratio = 1024,
                                          .image_side = 65536,
                                          .image_mib = 1024,
                                          .image_ratio = 65536,
                                          .schema_files = 2048,
                                          .schema_mib = 256,
                                          .schema_declarations = 65536};

struct LimitKey {
  std::string_view name;
  Limits::Member limit;
  std::string_view meaning;
  std::uint64_t lowest = 1;
};

std::span<const LimitKey> limit_keys();

// From kiln.json. Reports what is wrong with "limits", and leaves any other fault of the file to read_project().
Limits read_limits(Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker

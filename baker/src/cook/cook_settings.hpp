// What import rules set. None of it changes a node's id, or the path of a mesh, a material or a clip.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "source/import_choices.hpp"

namespace kiln::baker {

struct MeshSettings {
  bool is_sound() const { return scale > 0 && std::isfinite(scale) && lods <= kMostLods; }

  float scale = 1;
  std::uint32_t lods = 0;  // besides the full mesh
  bool quantize = false;
  bool tangents = false;  // even where no material needs them
};

enum class TextureStorage : std::uint8_t { None, Source, Rgba8, Bc, Astc };
enum class TextureUse : std::uint8_t { Color, Data, Normal };

constexpr TextureStorage last_of(TextureStorage /*any*/) {
  return TextureStorage::Astc;
}

constexpr TextureUse last_of(TextureUse /*any*/) {
  return TextureUse::Normal;
}

struct TextureSettings {
  TextureStorage storage = TextureStorage::Source;
  std::uint32_t max_size = 0;          // of the longer side; zero for no limit
  TextureUse use = TextureUse::Color;  // of an image that a field names; a material says how it uses its own
};

struct CookSettings {
  MeshSettings mesh;
  TextureSettings textures;
  std::optional<std::vector<std::string>> exposed_joints;  // globs; nothing for all
};

}  // namespace kiln::baker

// What import rules set. None of it changes a node's id, or the path of a mesh, a material or a clip.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kiln::baker {

struct MeshSettings {
  float scale = 1;
  std::uint32_t lods = 0;  // besides the full mesh
  bool quantize = false;
  bool tangents = false;  // even where no material needs them
};

enum class TextureStorage : std::uint8_t { None, Source, Rgba8, Bc, Astc };
enum class TextureUse : std::uint8_t { Color, Data, Normal };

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

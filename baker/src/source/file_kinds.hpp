// What a project's files are, going by their names.
#pragma once

#include <string_view>

namespace kiln::baker {

inline constexpr std::string_view kProjectFile = "kiln.json";

enum class FileKind { Scene, Layer, Prefab, Blob, Model, Schema, Image, Other };

class Inputs;

// Knows nothing of custom importers: Inputs::kind_of() does.
FileKind kind_by_suffix(std::string_view path);

// "kit.glb#Door": a file, and perhaps something in it.
struct Address {
  std::string_view file;
  std::string_view part;  // without the "#"; empty for the whole file
};

// Splits at the first "#" that follows the name of a file with parts, since both sides may have more.
Address split_address(std::string_view text, const Inputs& inputs);

}  // namespace kiln::baker

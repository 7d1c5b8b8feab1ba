// Which files are a project's sources.
#pragma once

#include <string_view>

namespace kiln::cli {

enum class SourceKind { None, Settings, Schema, Scene, Layer, Prefab, Blob, Model };

// By a file's name. It knows nothing of custom importers.
SourceKind source_kind(std::string_view name);

}  // namespace kiln::cli

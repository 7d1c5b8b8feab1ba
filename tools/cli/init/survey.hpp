// What `kiln init` must know of a folder before it adds to it. The folder need not exist.
#pragma once

#include <filesystem>
#include <optional>

namespace kiln::cli {

// Each may come with those before it.
enum class Holdings {
  Nothing,  // none of Kiln's sources
  Parts,    // schemas, layers or blobs, which are not baked by themselves
  Scenes,   // or prefabs
  Models,
  Project,  // a kiln.json
};

struct Survey {
  Holdings holdings = Holdings::Nothing;
  std::optional<std::filesystem::path> project_below;  // a subfolder with a kiln.json, unless the folder has its own
};

// Like the baker's globs, it skips names that start with a dot, and folders that it may not read.
Survey survey(const std::filesystem::path& folder);

}  // namespace kiln::cli

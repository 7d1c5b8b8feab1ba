// The kinds of thing that `kiln diff` compares. Each may throw Failure.
#pragma once

#include <filesystem>
#include <vector>

#include "diff/diff_operand.hpp"
#include "diff/differences.hpp"
#include "diff/paired.hpp"
#include "failure.hpp"
#include "kiln/baker/bake.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

baker::DiffReport compare_files(const DiffOperand& before, const DiffOperand& after);

// Each authoring file, model and schema.
Differences compare_folders(const std::filesystem::path& before, const std::filesystem::path& after);

using ScenePairs = std::map<std::string, Paired<std::string_view>>;

// These read only the catalogs, and follow the moves that those record.
ScenePairs pair_scenes(const Content& before, const Content& after);
Differences compare_baked(const Content& before, const Content& after);
std::vector<Change> compare_blobs(const Content& before, const Content& after);

// Bakes both with `options`, and compares the entities' final values and the blobs.
Differences compare_resolved(const std::filesystem::path& before, const std::filesystem::path& after,
                             const baker::BakeOptions& options);

}  // namespace kiln::cli

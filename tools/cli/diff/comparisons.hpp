// The kinds of thing that `kiln diff` compares. Each may throw Failure.
#pragma once

#include <filesystem>
#include <vector>

#include "diff/diff_command.hpp"
#include "diff/diff_operand.hpp"
#include "diff/differences.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

baker::DiffReport compare_files(const DiffOperand& before, const DiffOperand& after);

// Each authoring file, model and schema.
Differences compare_folders(const std::filesystem::path& before, const std::filesystem::path& after);

// These two read only the catalogs.
Differences compare_baked(const Content& before, const Content& after);
std::vector<Change> compare_blobs(const Content& before, const Content& after);

// Bakes both, and compares the entities' final values and the blobs.
Differences compare_resolved(const DiffCommand& command);

}  // namespace kiln::cli

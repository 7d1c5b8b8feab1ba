// Writes the catalog, and lists the files that it names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cook/cooked_model.hpp"
#include "source/moved_paths.hpp"
#include "write/output_folder.hpp"
#include "write/section_writer.hpp"

namespace kiln::baker {

struct BakedScene {
  std::string name;
  std::vector<const BakedSection*> sections;
};

struct OutputFiles {
  Bytes catalog;
  std::vector<OutputFile> sections;  // each distinct file once
  std::vector<OutputFile> blobs;
};

// The order of the arguments' elements does not matter.
OutputFiles write_catalog(std::vector<BakedScene> scenes, std::span<const CookedAsset* const> assets,
                          const MovedPaths& moved);

}  // namespace kiln::baker

// Mends what a mutation has broken in front of the checks that matter: sizes, checksums and hashes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fuzz/file_map.hpp"

namespace kiln::fuzz {

std::string repaired_catalog(std::string_view catalog);

// Puts the bytes in place of a section or a blob of sound output, under their own hash, and has the catalog agree.
void replace_section(FileMap& output, std::string_view file, std::string_view section);
void replace_blob(FileMap& output, std::string_view file, std::string_view blob);

}  // namespace kiln::fuzz

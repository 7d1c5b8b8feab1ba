// Other libraries' parsers, on the files of a PlainScene. Each reads a file into memory before its clock starts, and
// stops the clock before it looks at the values or frees them. A result is the sum of the entities' digests.
#pragma once

#include <filesystem>
#include <span>

#include "comparison.hpp"

namespace kiln::bench {

Sample parse_with_nlohmann(std::span<const std::filesystem::path> files);

// One parser takes all the files, and so keeps its memory from one to the next.
Sample parse_with_simdjson(std::span<const std::filesystem::path> files);

// The parser has its memory from an earlier parse.
Sample parse_again_with_simdjson(std::span<const std::filesystem::path> files);

}  // namespace kiln::bench

// Which sections and blobs go in a pack.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kiln/content.hpp"

namespace kiln::baker {

struct ListedFile {
  std::string name;
  ContentHash hash;
  std::uint64_t size = 0;
  bool is_section = false;
  std::string holds;  // such as "section 0,0 of a.scene.json"
};

struct FileToPack : ListedFile {
  std::optional<ListedFile> former;  // what held the same in the base, under this path or one that it has moved from
};

// The files that `base` lacks, each once: sections scene by scene, then blobs by path, so that those that are read
// together lie together.
std::vector<FileToPack> packing_list(const Content& content, const std::optional<Content>& base);

// Fails unless it has its size and hash.
Result<Bytes> read_checked(const Content& content, const ListedFile& file);

}  // namespace kiln::baker

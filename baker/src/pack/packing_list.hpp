// Which sections and blobs go in a pack.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "format/pack.hpp"
#include "kiln/content.hpp"

namespace kiln::baker {

struct ListedFile {
  std::string name;
  format::FileHash hash;
  std::uint64_t size = 0;
  bool is_section = false;
  std::string holds;  // such as "section 0,0 of a.scene.json": the same in every bake
};

struct FileToPack : ListedFile {
  std::optional<ListedFile> former;  // what held the same in the base
};

// The files that `base` lacks, each once: sections scene by scene, then blobs by path, so that those that are read
// together lie together.
std::vector<FileToPack> packing_list(const Content& content, const std::optional<Content>& base);

// Fails unless it has its size and hash.
Result<Bytes> read_checked(const Content& content, const ListedFile& file);

}  // namespace kiln::baker

// What the rest of a scene needs to know of a layer. Most edits leave it as it was.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "resolve/layer.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {

// What a layer can tell by itself of an entity's section. A hard reference into "global" moves nothing, so it need not
// tie two layers together.
enum class Home : std::uint8_t {
  Unknown,
  Global,
  GlobalWithoutCells,     // if the scene has no "cell_size"
  GlobalWithoutChildren,  // likewise, or if no other layer gives it a child, and with that a place
};

struct IdDetail {
  std::uint64_t alias = 0;  // see Placing
  bool incomplete = false;
  bool left_out = false;  // of this target; known only with a home
  Home home = Home::Unknown;
};

// The details of ids, in columns, which compress better.
struct IdDetails {
  BulkArray<std::uint64_t> aliases;
  BulkArray<std::uint8_t> flags;

  bool is_sound() const { return aliases.size() == flags.size(); }
  void set(std::size_t position, const IdDetail& detail);
  IdDetail operator[](std::size_t position) const;
};

// An id that a layer refers to, and does not have.
struct OuterId {
  std::string scene;  // empty for the layer's own
  std::string id;
  Tie tie = Tie::Link;  // the strongest of its uses
};

struct FormerIdEntry {
  std::uint64_t hash = 0;
  std::uint32_t piece = 0;
  std::uint32_t position = 0;  // in Resolved::former_ids
};

// Sorted by hash, like Layer::ids.
BulkArray<std::uint64_t> id_hashes_of(const Layer& layer);
IdDetails id_details_of(const Layer& layer, const Vocabulary& vocabulary);

// Sorted by scene and id.
std::vector<OuterId> outer_ids_of(const Layer& layer, const Vocabulary& vocabulary);

std::vector<FormerIdEntry> former_ids_of(const Layer& layer);

}  // namespace kiln::baker

// Entities with their instances expanded and their components merged, but not yet tied to each other or to a section.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/soundness.hpp"
#include "resolve/entity_table.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

inline constexpr std::uint32_t kNone = UINT32_MAX;

// In any project.
inline constexpr std::size_t kMaxPrefabNesting = kHighestLimits.prefab_nesting;

// A place in one of Resolved::files. A Locator turns it into a line and a column, should there be something to report.
// It counts values, not bytes, so that comments and line ends change no step's output.
struct Origin {
  std::uint32_t file = 0;
  std::uint32_t value = kNone;  // see JsonValue::number(); kNone for the file as a whole
};

// An id as somebody wrote it, in a "parent" or in a field. In a Resolved table, a kiln.Entity or kiln.Link field holds
// a ReferenceNumber instead of its value.
struct Reference {
  std::string id;
  std::string scene;  // only for a link to another scene
  Origin origin;
  bool dangling = false;  // in a prefab, which has reported it
};

// One more than a position in Resolved::references, so that zero is null.
using ReferenceNumber = std::uint64_t;

// What a model's instance was made of, from which it gets a rig if it turns out to need one.
struct ModelInstance {
  std::string file;
  std::vector<std::uint64_t> hidden_joints;  // the hashes of their ids
  std::int32_t root = -1;                    // see kiln::Rig
  bool instance_is_root = false;             // that node has no entity of its own
  bool is_scene = false;                     // its first root stands for it, and ids have no prefix
  bool is_animated = false;                  // in one of the model's own clips
  bool is_skinned = false;
};

// What a written position lost in being rounded to floats, along the axes that cells divide.
struct Remainder {
  double x = 0;
  double z = 0;
};

// What decides where an entity goes, besides its components.
struct Placing {
  std::uint32_t parent_row = kNone;        // a parent from the same model or prefab, in the same table
  std::uint32_t parent_reference = kNone;  // or one that was named
  std::uint32_t section = kNone;           // in Resolved::sections
  std::uint32_t value = kNone;             // of the entity, or of the instance that brought it, in the first file
  std::uint32_t model = kNone;             // in Resolved::models, if it is a model's instance
  std::uint64_t alias = 0;                 // the hash of the model root that this instance stands for
  Remainder remainder;                     // of its Transform's position
  std::optional<bool> is_static;
  std::optional<bool> enabled;
  std::optional<bool> left_out;  // of this target
  bool incomplete = false;       // its "from" failed, so ids below it may well be right
};

struct NamedSection {
  std::string name;
  Origin origin;
};

// From "renamed_from", on the entity or on an instance above it.
struct FormerId {
  std::uint32_t row = 0;
  std::string id;
};

// A file that assets come from.
struct AssetSource {
  std::string file;
  bool as_scene = false;  // the asset is the file itself, baked as a scene

  friend auto operator<=>(const AssetSource&, const AssetSource&) = default;
};

using AssetSources = std::set<AssetSource>;

struct Resolved {
  EntityTable table;
  BulkArray<Placing> placings;  // one for each row
  std::vector<Reference> references;
  std::vector<NamedSection> sections;
  std::vector<ModelInstance> models;
  std::vector<std::string> files;
  std::vector<FormerId> former_ids;                 // by row
  std::multimap<std::uint64_t, std::string> names;  // the texts behind its kiln.Name values; two for a collision
  AssetSources asset_sources;

  // The other text with that hash, if there is one.
  const std::string* add_name(std::uint64_t hash, std::string_view text) {
    const auto [first, last] = names.equal_range(hash);
    if (std::none_of(first, last, [&](const auto& known) { return known.second == text; })) names.emplace(hash, text);
    return first != last && first->second != text ? &first->second : nullptr;
  }

  const std::string& text_of(Name name) const {
    const auto found = names.find(name.hash);
    require_sound(found != names.end());
    return found->second;
  }

  Origin origin_of(std::uint32_t row) const { return {0, placings[row].value}; }

  // About what a copy of it takes.
  std::uint64_t size_in_bytes() const {
    std::uint64_t size = table.size_in_bytes() + placings.size() * sizeof(Placing);
    for (const Reference& reference : references)
      size += sizeof reference + reference.id.size() + reference.scene.size();
    for (const FormerId& former : former_ids) size += sizeof former + former.id.size();
    return size;
  }
};

}  // namespace kiln::baker

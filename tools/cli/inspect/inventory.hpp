// What baked output holds, and how large each part is. Its texts point into the Content that it was taken from.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/content.hpp"
#include "kiln/worksheet.hpp"

namespace kiln::cli {

// One set of components, over all of a scene's sections.
struct ArchetypeUse {
  std::vector<std::string_view> components;  // sorted, and named as in a dump
  std::uint64_t entities = 0;
  std::uint64_t chunks = 0;
  std::uint64_t capacity = 0;  // the rows that those chunks could hold
  std::uint64_t bytes = 0;

  double chunk_use() const { return static_cast<double>(entities) / static_cast<double>(capacity); }
  double bytes_per_entity() const { return static_cast<double>(bytes) / static_cast<double>(entities); }
};

struct SceneInventory {
  std::string_view name;
  std::uint64_t entities = 0;
  std::uint64_t bytes = 0;
  std::vector<SectionInfo> sections;             // largest first
  std::vector<ArchetypeUse> archetypes;          // most entities first
  std::vector<Worksheet::Component> components;  // largest first
};

struct AssetUse {
  std::string_view type;  // empty for plain bytes
  std::uint64_t assets = 0;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::uint64_t bytes_saved = 0;  // by storing equal content once
};

// Of the whole output but for its catalog. A file that is shared counts once.
struct Totals {
  std::uint64_t scenes = 0;
  std::uint64_t sections = 0;
  std::uint64_t entities = 0;
  std::uint64_t assets = 0;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

struct Inventory {
  ContentHash id;
  std::vector<SceneInventory> scenes;
  std::vector<AssetUse> asset_types;  // by name
  std::vector<AssetInfo> assets;      // by path
  Totals totals;
};

// The ids of the content before and after it.
struct PatchInventory {
  ContentHash base;
  ContentHash id;
};

// Reads only the catalog.
Totals totals_of(const Content& content);

// Loads each of `scenes` in turn. The assets and totals are those of the whole output. Components take
// time for each entity.
Inventory take_inventory(const Content& content, std::span<const std::string_view> scenes, bool with_components);

// Unless `all` is set, a long list of sections or archetypes is cut to its largest few.
std::string to_text(const Inventory& inventory, bool all);
std::string to_html(const Inventory& inventory, bool all);
std::string to_text(const Totals& totals);
std::string to_text(const PatchInventory& patch);
std::string to_json(const Inventory& inventory);
std::string to_json(const PatchInventory& patch);

}  // namespace kiln::cli

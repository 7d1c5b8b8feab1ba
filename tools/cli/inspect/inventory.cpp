#include "inspect/inventory.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>

#include "baked_output.hpp"
#include "dump/component_printer.hpp"

namespace kiln::cli {
namespace {

using ComponentNames = std::unordered_map<std::uint64_t, std::string_view>;

std::vector<ArchetypeUse> archetypes_of(const World& world, const ComponentNames& names) {
  std::map<std::vector<std::string_view>, ArchetypeUse> by_components;
  for (const ChunkInfo& chunk : world.chunks()) {
    std::vector<std::string_view> components;
    components.reserve(chunk.components.size());
    for (const ComponentLayout* layout : chunk.components) components.push_back(names.at(layout->id));
    std::ranges::sort(components);
    ArchetypeUse& use = by_components[std::move(components)];
    use.entities += chunk.rows;
    use.chunks += 1;
    use.capacity += chunk.capacity;
    use.bytes += chunk.baked_bytes;
  }
  std::vector<ArchetypeUse> archetypes;
  for (const auto& [components, use] : by_components) archetypes.emplace_back(use).components = components;
  std::ranges::stable_sort(archetypes, std::greater(), &ArchetypeUse::entities);
  return archetypes;
}

SceneInventory inventory_of(const Content& content, std::string_view name, const ComponentNames& names,
                            bool with_components) {
  LoadedWorld loaded(content, name);
  SceneInventory scene{.name = name,
                       .entities = loaded.world().entity_count(),
                       .sections = content.sections(name),
                       .archetypes = archetypes_of(loaded.world(), names)};
  for (const SectionInfo& section : scene.sections) scene.bytes += section.size;
  std::ranges::stable_sort(scene.sections, std::greater(), &SectionInfo::size);
  if (with_components) scene.components = worksheet_of(loaded.world()).components;
  loaded.check();
  return scene;
}

std::vector<AssetUse> by_type(std::vector<AssetInfo> assets) {
  std::ranges::sort(assets, {}, &AssetInfo::type);
  std::vector<AssetUse> types;
  std::unordered_set<std::string_view> files;
  for (const AssetInfo& asset : assets) {
    if (types.empty() || types.back().type != asset.type) types.push_back({.type = asset.type});
    AssetUse& use = types.back();
    const bool is_new = files.insert(asset.file).second;
    use.assets += 1;
    use.files += is_new ? 1 : 0;
    (is_new ? use.bytes : use.bytes_saved) += asset.size;
  }
  return types;
}

}  // namespace

Totals totals_of(const Content& content) {
  Totals totals;
  std::unordered_map<std::string, std::uint64_t> file_sizes;
  for (const std::string_view scene : content.scenes()) {
    totals.scenes += 1;
    for (const SectionInfo& section : content.sections(scene)) {
      totals.sections += 1;
      totals.entities += section.entity_count;
      file_sizes[section.file] = section.size;
    }
  }
  for (const AssetInfo& asset : content.assets()) {
    totals.assets += 1;
    file_sizes[asset.file] = asset.size;
  }
  totals.files = file_sizes.size();
  for (const auto& [file, size] : file_sizes) totals.bytes += size;
  return totals;
}

Inventory take_inventory(const Content& content, std::span<const std::string_view> scenes, bool with_components) {
  Inventory inventory{.id = content.id(), .assets = content.assets(), .totals = totals_of(content)};
  std::ranges::sort(inventory.assets, {}, &AssetInfo::path);
  inventory.asset_types = by_type(inventory.assets);
  const ComponentNames names = shown_names(content.components());
  for (const std::string_view scene : scenes)
    inventory.scenes.push_back(inventory_of(content, scene, names, with_components));
  return inventory;
}

}  // namespace kiln::cli

#include <fmt/core.h>

#include <algorithm>

#include "console/wording.hpp"
#include "inspect/inventory.hpp"

// Names come last in each row, where neither their length nor their script can upset the columns.

namespace kiln::cli {
namespace {

constexpr std::size_t kLongestList = 10;

std::string row_of(const SectionInfo& section) {
  return fmt::format("{:>12} {:>10}  {}\n", with_commas(section.entity_count), size_text(section.size),
                     printable(section.name));
}

std::string row_of(const ArchetypeUse& archetype) {
  std::string components;
  for (const std::string_view name : archetype.components) components += " " + printable(name);
  return fmt::format("{:>12} {:>10} {:>9.1f}% {:>13.1f} {}\n", with_commas(archetype.entities),
                     with_commas(archetype.chunks), 100 * archetype.chunk_use(), archetype.bytes_per_entity(),
                     components.empty() ? " (none)" : components);
}

std::string row_of(const AssetUse& use) {
  return fmt::format("{:>12} {:>10} {:>10} {:>17}  {}\n", with_commas(use.assets), with_commas(use.files),
                     size_text(use.bytes), size_text(use.bytes_saved),
                     use.type.empty() ? "(plain bytes)" : printable(use.type));
}

template <class Item>
std::string table(std::string_view heading, const std::vector<Item>& items, bool all) {
  if (items.empty()) return {};
  const std::size_t shown = all ? items.size() : std::min(items.size(), kLongestList);
  std::string text = fmt::format("\n{}\n", heading);
  for (const Item& item : std::span(items).first(shown)) text += row_of(item);
  if (shown < items.size())
    text += fmt::format("    and {} more; --all lists them\n", with_commas(items.size() - shown));
  return text;
}

std::string scene_text(const SceneInventory& scene, bool all) {
  return fmt::format("{}: {} in {}, {}\n{}{}\n", printable(scene.name), count_of(scene.entities, "entity"),
                     count_of(scene.sections.size(), "section"), size_text(scene.bytes),
                     table("    entities       size  section", scene.sections, all),
                     table("    entities     chunks  chunk use  bytes/entity  archetype", scene.archetypes, all));
}

}  // namespace

std::string to_text(const Totals& totals) {
  return fmt::format("{}, {}, {}, {}; {} in {} besides the catalog", count_of(totals.scenes, "scene"),
                     count_of(totals.sections, "section"), count_of(totals.entities, "entity"),
                     count_of(totals.assets, "asset"), size_text(totals.bytes), count_of(totals.files, "file"));
}

std::string to_text(const Inventory& inventory, bool all) {
  std::string text;
  for (const SceneInventory& scene : inventory.scenes) text += scene_text(scene, all);
  if (!inventory.assets.empty()) {
    text +=
        fmt::format("Assets of all scenes:\n{}\n",
                    table("      assets      files       size  saved by sharing  type", inventory.asset_types, true));
  }
  return fmt::format("{}Total: {}\nContent id: {}\n", text, to_text(inventory.totals), inventory.id.hex());
}

std::string to_text(const PatchInventory& patch) {
  return fmt::format("A patch from content {} to {}\n", patch.base.hex(), patch.id.hex());
}

}  // namespace kiln::cli

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "console/wording.hpp"
#include "inspect/cell_map.hpp"
#include "inspect/html.hpp"
#include "inspect/inventory.hpp"

namespace kiln::cli {
namespace {

constexpr std::size_t kLongestOfFiles = 15;  // sections and assets
constexpr std::size_t kLongestTable = 100;

BarRow sized_row(std::string name, std::vector<std::string> figures, std::uint64_t bytes) {
  figures.push_back(size_text(bytes));
  return {std::move(name), std::move(figures), static_cast<double>(bytes)};
}

BarRow bar_row(const SceneInventory& scene) {
  return sized_row(html_name(scene.name), {with_commas(scene.sections.size()), with_commas(scene.entities)},
                   scene.bytes);
}

BarRow bar_row(const SectionInfo& section) {
  return sized_row(html_name(section.name), {with_commas(section.entity_count)}, section.size);
}

BarRow bar_row(const Worksheet::Component& component) {
  return sized_row(html_name(component.name), {with_commas(component.entities)}, component.bytes);
}

BarRow bar_row(const AssetUse& use) {
  return sized_row(use.type.empty() ? "(plain bytes)" : html_name(use.type),
                   {with_commas(use.assets), size_text(use.bytes_saved)}, use.bytes);
}

BarRow bar_row(const AssetInfo& asset) {
  return sized_row(html_name(asset.path), {}, asset.size);
}

// Largest first, with bars that are shares of the largest.
template <class Item>
std::string size_table(std::string_view caption, const std::vector<std::string_view>& headings,
                       const std::vector<Item>& items, std::size_t most) {
  std::vector<BarRow> rows;
  rows.reserve(items.size());
  for (const Item& item : items) rows.push_back(bar_row(item));
  std::ranges::stable_sort(rows, std::greater(), &BarRow::bar);
  rows.resize(std::min(rows.size(), most));
  const double largest = rows.empty() ? 1 : std::max(rows.front().bar, 1.0);
  for (BarRow& row : rows) row.bar /= largest;
  return html_table(caption, headings, rows, items.size() - rows.size());
}

std::string archetype_table(const std::vector<ArchetypeUse>& archetypes, std::size_t most) {
  std::vector<BarRow> rows;
  for (const ArchetypeUse& archetype : std::span(archetypes).first(std::min(archetypes.size(), most))) {
    std::string names;
    for (const std::string_view name : archetype.components) names += (names.empty() ? "" : ", ") + html_name(name);
    rows.push_back({names.empty() ? "(none)" : names,
                    {with_commas(archetype.entities), with_commas(archetype.chunks),
                     with_commas(archetype.entities / archetype.chunks), size_text(archetype.bytes),
                     archetype.chunk_use() < 0.0005 ? "&lt;0.1%" : fmt::format("{:.1f}%", 100 * archetype.chunk_use())},
                    archetype.chunk_use()});
  }
  return html_table("Archetypes", {"Components", "Entities", "Chunks", "Rows a chunk", "Size", "Chunk use"}, rows,
                    archetypes.size() - rows.size());
}

std::string totals_html(const Inventory& inventory) {
  const Totals& totals = inventory.totals;
  std::string html =
      fmt::format("<h1>Baked content</h1>\n<p>Content id {}{}</p>\n<dl>", inventory.id.hex(),
                  inventory.scenes.size() < totals.scenes ? ". Totals and assets are of all scenes." : "");
  const auto add = [&](std::string_view name, const std::string& figure) {
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, figure);
  };
  add("Size", size_text(totals.bytes));
  add("Scenes", with_commas(totals.scenes));
  add("Sections", with_commas(totals.sections));
  add("Entities", with_commas(totals.entities));
  add("Assets", with_commas(totals.assets));
  add("Files", with_commas(totals.files));
  return html + "</dl>\n";
}

}  // namespace

std::string to_html(const Inventory& inventory, bool all) {
  const std::size_t most_files = all ? SIZE_MAX : kLongestOfFiles;
  const std::size_t most = all ? SIZE_MAX : kLongestTable;
  std::string body = totals_html(inventory);
  body += size_table("Scenes", {"Scene", "Sections", "Entities", "Size"}, inventory.scenes, most);
  body += size_table("Assets by type", {"Type", "Assets", "Saved by sharing", "Size"}, inventory.asset_types, most);
  body += size_table("Largest assets", {"Asset", "Size"}, inventory.assets, most_files);

  std::vector<const SceneInventory*> scenes;
  scenes.reserve(inventory.scenes.size());
  for (const SceneInventory& scene : inventory.scenes) scenes.push_back(&scene);
  std::ranges::stable_sort(scenes, std::greater(), &SceneInventory::bytes);
  scenes.resize(std::min(scenes.size(), most));
  for (const SceneInventory* scene : scenes) {
    const bool is_open = scene == scenes.front() || scene->name.ends_with(".scene.json");
    body += fmt::format("<details{}><summary><h2>{}</h2></summary>\n{}{}{}{}</details>\n", is_open ? " open" : "",
                        html_name(scene->name), cell_maps_html(scene->sections),
                        size_table("Sections", {"Section", "Entities", "Size"}, scene->sections, most_files),
                        size_table("Components", {"Component", "Entities", "Size"}, scene->components, most),
                        archetype_table(scene->archetypes, most));
  }
  return html_page("Kiln: baked content " + inventory.id.hex().substr(0, 8), body);
}

}  // namespace kiln::cli

#include "inspect/cell_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "console/wording.hpp"
#include "inspect/html.hpp"

namespace kiln::cli {
namespace {

constexpr std::int64_t kMostSquaresASide = 160;  // so that one can still be seen on a phone
constexpr std::int64_t kMostSquaresWithGaps = 64;
constexpr std::size_t kMostTooltips = 2500;  // each takes ten times the bytes of its square
constexpr std::int64_t kMapPixels = 640;
constexpr std::int64_t kMostSquarePixels = 56;
constexpr std::size_t kShadeCount = 5;

using MapCells = std::vector<const SectionInfo*>;

// One cell or, on a map that would be too large, several.
struct MapSquare {
  const SectionInfo* largest = nullptr;
  std::uint64_t cells = 0;
  std::uint64_t entities = 0;
  std::uint64_t bytes = 0;
};

struct CellRange {
  CellRange(const MapCells& cells, std::int32_t CellInfo::*axis) {
    const auto [low, high] = std::ranges::minmax(cells, {}, [&](const SectionInfo* cell) { return *cell->cell.*axis; });
    first = *low->cell.*axis;
    last = *high->cell.*axis;
  }

  std::int64_t squares(std::int64_t cells_a_side) const { return (last - first) / cells_a_side + 1; }

  std::string labels(char axis) const {
    const std::string end = last != first ? fmt::format("<span>{}</span>", last) : "";
    return fmt::format(R"(<div class="{0}"><span>{0} {1}</span>{2}</div>)", axis, first, end);
  }

  std::int64_t first = 0;
  std::int64_t last = 0;
};

class CellMap {
 public:
  explicit CellMap(const MapCells& cells)
      : x_(cells, &CellInfo::x),
        z_(cells, &CellInfo::z),
        cells_a_side_((std::max(x_.squares(1), z_.squares(1)) - 1) / kMostSquaresASide + 1),
        columns_(x_.squares(cells_a_side_)),
        rows_(z_.squares(cells_a_side_)) {
    for (const SectionInfo* section : cells) {
      MapSquare& square =
          squares_[{(section->cell->z - z_.first) / cells_a_side_, (section->cell->x - x_.first) / cells_a_side_}];
      if (square.largest == nullptr || section->size > square.largest->size) square.largest = section;
      square.cells += 1;
      square.entities += section->entity_count;
      square.bytes += section->size;
    }
  }

  std::string html() const {
    const std::int64_t side = std::max(columns_, rows_);
    const std::string_view gaps =
        side <= kMostSquaresWithGaps ? R"( stroke-width=".92" stroke-dasharray=".92 .08")" : "";
    const std::string square =
        cells_a_side_ > 1 ? fmt::format("A square is {0} by {0} cells. ", with_commas(cells_a_side_)) : "";
    const auto [paths, key] = shades();
    return fmt::format(
        "<figure><div class=\"map\" style=\"--width:{}px\">{}\n"
        "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"A map of the cells\">"
        "<g transform=\"translate(.04 .5)\"{}>\n{}</g>{}\n{}</svg>{}</div>\n"
        "<ul class=\"key\">{}</ul><figcaption>{}Seen from above, and shaded by size.</figcaption></figure>\n",
        columns_ * std::min(kMostSquarePixels, kMapPixels / side), z_.labels('z'), columns_, rows_, gaps, paths,
        origin(), tooltips(), x_.labels('x'), key, square);
  }

 private:
  struct Shade {
    std::string path;
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;
  };

  // The paths and their key. A square is a stroke as wide as it is long, which takes the fewest bytes.
  std::pair<std::string, std::string> shades() const {
    const auto [low, high] = std::ranges::minmax_element(squares_, {}, [](const auto& at) { return at.second.bytes; });
    const std::uint64_t least = low->second.bytes;
    const std::uint64_t spread = high->second.bytes - least;
    std::array<Shade, kShadeCount> shades;
    for (const auto& [place, square] : squares_) {
      Shade& shade = shades[spread != 0 ? (square.bytes - least) * kShadeCount / (spread + 1) : kShadeCount / 2];
      shade.path += fmt::format("M{} {}h1", place.second, place.first);
      shade.least = std::min(shade.least, square.bytes);
      shade.most = std::max(shade.most, square.bytes);
    }
    std::string paths;
    std::string key;
    for (std::size_t number = 0; number < kShadeCount; ++number) {
      const Shade& shade = shades[number];
      if (shade.path.empty()) continue;
      paths += fmt::format("<path class=\"s{}\" d=\"{}\"/>\n", number, shade.path);
      const std::string from = size_text(shade.least);
      const std::string to = size_text(shade.most);
      key += fmt::format("<li class=\"s{}\">{}{}</li>", number, from, from != to ? " to " + to : "");
    }
    return {paths, key};
  }

  // The world's axes, where they cross the map.
  std::string origin() const {
    const auto place = [&](const CellRange& range) {
      return static_cast<double>(-range.first) / static_cast<double>(cells_a_side_);
    };
    std::string lines;
    if (x_.first < 0 && x_.last >= 0) lines += fmt::format("M{:g} 0v{}", place(x_), rows_);
    if (z_.first < 0 && z_.last >= 0) lines += fmt::format("M0 {:g}h{}", place(z_), columns_);
    return lines.empty() ? "" : fmt::format(R"(<path class="origin" d="{}"/>)", lines);
  }

  std::string tooltips() const {
    if (squares_.size() > kMostTooltips) return {};
    std::string html;
    for (const auto& [place, square] : squares_) {
      const std::string others = square.cells > 1 ? " and " + count_of(square.cells - 1, "other") : "";
      html += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"1\" height=\"1\"><title>{}{}: {}, {}</title></rect>\n",
                          place.second, place.first, html_name(square.largest->name), others,
                          count_of(square.entities, "entity"), size_text(square.bytes));
    }
    return html;
  }

  CellRange x_;
  CellRange z_;
  std::int64_t cells_a_side_;
  std::int64_t columns_;
  std::int64_t rows_;
  std::map<std::pair<std::int64_t, std::int64_t>, MapSquare> squares_;  // by row and column
};

}  // namespace

std::string cell_maps_html(std::span<const SectionInfo> sections) {
  std::map<std::pair<std::string_view, double>, MapCells> grids;
  for (const SectionInfo& section : sections) {
    if (section.cell) grids[{section.group, section.cell->size}].push_back(&section);
  }
  std::string html;
  for (const auto& [grid, cells] : grids) {
    const auto& [group, size] = grid;
    html += fmt::format("<h3>{} of {} m{}</h3>\n{}", count_of(cells.size(), "cell"), size,
                        group.empty() ? "" : " in the group " + html_name(group), CellMap(cells).html());
  }
  return html;
}

}  // namespace kiln::cli

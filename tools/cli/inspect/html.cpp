#include "inspect/html.hpp"

#include <fmt/core.h>

#include "console/wording.hpp"

namespace kiln::cli {
namespace {

// The shades of a map run from near the background to far from it, in both schemes.
constexpr std::string_view kPageStyle = R"css(
:root { color-scheme: light dark; --back: #fff; --panel: #f3f4f6; --text: #1c2128; --faint: #59636e; --rule: #d5dae0;
  --bar: #c8561b; --s0: #f7cfa8; --s1: #f0a566; --s2: #dd7730; --s3: #ad4a14; --s4: #6b2a0a; }
@media (prefers-color-scheme: dark) {
  :root { --back: #14171b; --panel: #20252b; --text: #e4e8ec; --faint: #9da7b1; --rule: #39414a;
    --bar: #ee8f48; --s0: #65361a; --s1: #9a4c1a; --s2: #d16d27; --s3: #f2a25c; --s4: #fde0bd; }
}
body { max-width: 60rem; margin: 0 auto; padding: 1rem; background: var(--back); color: var(--text);
  font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: .5rem 0 0; font-size: 1.6rem; }
h1 + p, figcaption, .more, dt, thead { color: var(--faint); }
h1 + p, summary, tbody th, h3 { overflow-wrap: anywhere; }
h2 { display: inline; font-size: 1.2rem; }
h3, caption { margin: 1.4rem 0 .3rem; font-size: 1rem; font-weight: 600; text-align: left; }
dl { display: flex; flex-wrap: wrap; gap: .5rem; }
dl div { flex: 1 1 5rem; padding: .5rem .8rem; border-radius: 6px; background: var(--panel); }
dd { margin: 0; font-size: 1.3rem; white-space: nowrap; }
details { margin-top: 1.5rem; padding-top: .8rem; border-top: 2px solid var(--rule); }
summary { cursor: pointer; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem 0 .25rem 1rem; border-bottom: 1px solid var(--rule); font-weight: 400; text-align: right; }
th:first-child { width: 100%; min-width: 7rem; padding-left: 0; text-align: left; }
td, thead th { white-space: nowrap; }
thead th:last-child { padding-right: 10.6rem; }
.bar { display: inline-block; width: 10rem; height: .6rem; margin-left: .6rem; background: var(--panel); }
.bar i { display: block; min-width: 1px; height: 100%; background: var(--bar); }
.more { margin: .3rem 0; }
figure { margin: 0; }
.map { display: grid; grid-template-columns: auto minmax(0, var(--width)); justify-content: start; gap: .2rem .5rem;
  color: var(--faint); font-size: .85rem; white-space: nowrap; }
.map div { display: flex; justify-content: space-between; gap: 1rem; }
.map .z { flex-direction: column; gap: 0; text-align: right; }
.map .x { grid-column: 2; }
svg { width: 100%; background: var(--panel); shape-rendering: crispEdges; }
svg path { stroke: var(--shade); }
svg .origin { stroke: var(--faint); stroke-width: 1; vector-effect: non-scaling-stroke; }
svg rect { fill: transparent; vector-effect: non-scaling-stroke; }
svg rect:hover { stroke: var(--text); stroke-width: 2; }
.s0 { --shade: var(--s0); } .s1 { --shade: var(--s1); } .s2 { --shade: var(--s2); }
.s3 { --shade: var(--s3); } .s4 { --shade: var(--s4); }
.key { display: flex; flex-wrap: wrap; gap: .2rem 1rem; margin: .5rem 0 .2rem; padding: 0; list-style: none; }
.key li { padding-left: .4rem; border-left: 1.2rem solid var(--shade); line-height: 1.2rem; }
@media (max-width: 40rem) {
  table { font-size: .85rem; }
  th, td { padding-left: .5rem; }
  thead th { white-space: normal; }
  thead th:last-child { padding-right: 0; }
  .bar { display: block; width: 3.5rem; height: .3rem; margin-left: auto; }
}
)css";

}  // namespace

std::string html_name(std::string_view name) {
  std::string html;
  for (const char character : printable(name)) {
    const bool is_markup = std::string_view("&<>\"'").find(character) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", int{character}) : std::string(1, character);
  }
  return html;
}

// The empty icon keeps a browser from asking a server for one.
std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     title, kPageStyle, body);
}

std::string html_table(std::string_view caption, const std::vector<std::string_view>& headings,
                       const std::vector<BarRow>& rows, std::uint64_t left_out) {
  if (rows.empty()) return {};
  std::string html = fmt::format("<div class=\"table\"><table><caption>{}</caption>\n<thead><tr>", caption);
  for (const std::string_view heading : headings) html += fmt::format("<th>{}</th>", heading);
  html += "</tr></thead><tbody>\n";
  for (const BarRow& row : rows) {
    html += fmt::format("<tr><th>{}</th>", row.name);
    const std::string bar = fmt::format(R"(<span class="bar"><i style="width:{:.1f}%"></i></span>)", 100 * row.bar);
    for (const std::string& figure : row.figures)
      html += fmt::format("<td>{}{}</td>", figure, &figure == &row.figures.back() ? bar : "");
    html += "</tr>\n";
  }
  html += "</tbody></table></div>\n";
  if (left_out != 0)
    html += fmt::format("<p class=\"more\">And {} more; <code>--all</code> lists them.</p>\n", with_commas(left_out));
  return html;
}

}  // namespace kiln::cli

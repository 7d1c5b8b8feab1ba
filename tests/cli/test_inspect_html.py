"""`kiln inspect --html`."""

import os
import pty
import re
import shutil
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from support import KilnTest, scene


class Page(HTMLParser):
    """Refuses tags that do not nest."""

    def __init__(self, text):
        super().__init__()
        self.tree = TreeBuilder()
        self.feed(text)
        self.root = self.tree.close()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag in ("meta", "link"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)

    def table(self, caption):
        [found] = [table for table in self.root.iter("table") if table.findtext("caption") == caption]
        return [["".join(cell.itertext()) for cell in row] for row in found.find("tbody")]

    def maps(self):
        """By heading: the map's columns and rows, and the shade of each square by column and row."""
        return {heading.text: (tuple(map(int, svg.get("viewbox").split()[2:])), {
            (int(column), int(row)): path.get("class")
            for path in svg.find("g") for column, row in re.findall(r"M(\d+) (\d+)h1", path.get("d"))})
            for heading, svg in zip(self.root.iter("h3"), self.root.iter("svg"))}


def at(x, z):
    return {"components": {"Transform": {"position": [x, 0, z]}}}


class Html(KilnTest):
    def page(self, *arguments):
        self.bake()
        return Page(self.kiln("inspect", "out", "--html", *arguments).stdout)

    def test_sizes_and_chunk_use(self):
        self.write("game.fbs", """include "kiln.fbs"; table Mass (component) { kg: double; }
            table Note (component) { file: kiln.Asset; } table Stop (component, buffer) { at: int; }""")
        self.write("a.txt", "x" * 700)
        self.write("a.scene.json", scene({
            **{f"rock{number}": {"section": "quarry", "components": {"Mass": {}}} for number in range(1024)},
            "sign": {"components": {"Note": {"file": "a.txt"}, "Stop": [{}, {}, {}]}}}))
        page = self.page()
        self.assertEqual(page.table("Components"), [["Mass", "1,024", "8.2 kB"], ["Stop", "1", "28 B"],
                                                    ["Note", "1", "8 B"]])
        self.assertEqual(page.table("Archetypes")[0], ["Mass", "1,024", "1", "1,024", "8.2 kB", "25.0%"])
        self.assertEqual(page.table("Archetypes")[1][-1], "<0.1%")
        self.assertEqual(page.table("Assets by type"), [["(plain bytes)", "1", "0 B", "700 B"]])
        self.assertEqual([row[:2] for row in page.table("Sections")], [["quarry", "1,024"], ["global", "1"]])
        on_disk = sum(path.stat().st_size for path in (self.out / "sections").iterdir())
        self.assertEqual(page.table("Scenes"), [["a.scene.json", "2", "1,025", f"{on_disk / 1000:.1f} kB"]])
        self.assertEqual(page.maps(), {})

    def test_each_group_has_a_map_with_its_negative_cells(self):
        self.write("night.layer.json", scene({"owl": at(-1, 1)}, group="night", cell_size=2.5))
        self.write("a.scene.json", scene({"west": at(-15, 5), **{f"tree{number}": at(15, -5) for number in range(50)}},
                                         cell_size=10, include=["night.layer.json"]))
        page = self.page()
        self.assertEqual(page.maps(), {"2 cells of 10 m": ((4, 2), {(0, 1): "s0", (3, 0): "s4"}),
                                       "1 cell of 2.5 m in the group night": ((1, 1), {(0, 0): "s2"})})
        self.assertEqual([(each.get("x"), each.get("y"), each.findtext("title").rsplit(", ", 1)[0])
                          for each in page.root.iter("rect")],
                         [("3", "0", "1,-1: 50 entities"), ("0", "1", "-2,0: 1 entity"),
                          ("0", "0", "-1,0@night: 1 entity")])

    def test_cells_that_lie_far_apart_share_squares(self):
        self.write("a.scene.json", scene({"a": at(0, 0), "b": at(9, 0), "c": at(1599, 0)}, cell_size=1))
        page = self.page()
        [(size, squares)] = page.maps().values()
        self.assertEqual((size, set(squares)), ((160, 1), {(0, 0), (159, 0)}))
        self.assertIn("A square is 10 by 10 cells", page.root.findtext(".//figcaption"))
        self.assertIn("and 1 other: 2 entities", page.root.findtext(".//rect/title"))

    def test_a_large_world_makes_a_small_page(self):
        cells = {(x, z) for x in range(52) for z in range(50)}
        self.write("a.scene.json", scene({f"{x} {z}": at(x - 26, z) for x, z in cells}, cell_size=1))
        self.assertEqual(set(self.page().maps()["2,600 cells of 1 m"][1]), cells)
        text = self.kiln("inspect", "out", "--html").stdout
        self.assertLess(len(text), 40_000)
        self.assertEqual(len(Page(text).table("Sections")), 15)
        whole = Page(self.kiln("inspect", "out", "--html", "--all").stdout)
        self.assertGreaterEqual(len(whole.table("Sections")), 2600)

    def test_names_stay_text_and_nothing_is_fetched(self):
        self.write("<i>&amp;'.layer.json", scene({"owl": at(0, 0)}, group="<b>&lt;", cell_size=1))
        self.write("<u>.scene.json", scene({"e": {"section": '<script>"é\n'}}, include=["*.layer.json"]))
        page = self.page()
        self.assertEqual(page.root.findtext(".//h2"), "<u>.scene.json")
        self.assertIn(r'"<script>\"é\n"', [row[0] for row in page.table("Sections")])
        self.assertEqual(list(page.maps()), ["1 cell of 1 m in the group <b>&lt;"])
        self.assertFalse({"script", "b", "u", "img", "iframe"} & {each.tag for each in page.root.iter()})
        links = [value for each in page.root.iter() for name, value in each.items() if name in ("href", "src")]
        self.assertEqual(links, ["data:,"])
        self.assertNotRegex(page.root.findtext(".//style"), r"url\(|@import")

    def test_every_way_to_name_the_file_gives_the_same_bytes(self):
        self.write("a.scene.json", scene({"a": at(0, 0), "b": at(9, 9)}, cell_size=4))
        self.bake()
        shutil.copytree(self.out, self.folder / "copy")
        page = self.kiln("inspect", "out", "--html").stdout
        for arguments in (["--html", "copy"], ["out", "--html", "-"], ["--html", "out", "--scene", "a"]):
            self.assertEqual(self.kiln("inspect", *arguments).stdout, page, arguments)
        for arguments in (["out", "--html", "new/p.html"], ["--html", "new/p.html", "out"],
                          ["out", "--html=new/p.html"], ["out", "--html", "-o", "new/p.html"],
                          ["--html", "out", "-o", "new/p.html"]):
            self.assertEqual(self.kiln("inspect", *arguments).stdout, "", arguments)
            self.assertEqual((self.folder / "new/p.html").read_text(), page, arguments)
            shutil.rmtree(self.folder / "new")

    def test_refusals(self):
        self.write("a.scene.json", scene({"a": {}}))
        self.bake()
        self.assertIn("both", self.kiln("inspect", "out", "--html", "a.html", "-o", "b.html", status=2).stderr)
        self.assertIn("--json", self.kiln("inspect", "out", "--html", "--json", status=2).stderr)
        self.assertIn("an input", self.kiln("inspect", "out", "--html", "out/catalog.kiln", status=2).stderr)
        self.assertIn("cannot write", self.kiln("inspect", "out", "--html", "project", status=1).stderr)
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.assertIn("name a file", self.kiln("inspect", "out", "--html", stdout=ends[1], status=2).stderr)
        self.assertEqual(list(self.folder.glob("*.html")), [])

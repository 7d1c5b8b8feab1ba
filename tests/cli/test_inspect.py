"""`kiln inspect`."""

from support import KilnTest, scene


class Inspect(KilnTest):
    def test_sections_and_archetypes(self):
        self.write("game.fbs", 'include "kiln.fbs"; table Mass (component) { kg: double; } table Tag (component) {}')
        self.write("a.scene.json", scene({
            **{f"rock{number}": {"section": "quarry", "components": {"Tag": {}, "Mass": {}}} for number in range(63)},
            "rock": {"components": {"Tag": {}, "Mass": {}}},
            "idea": {"components": {"Tag": {}}}}))
        self.bake()
        [found] = self.inspect()["scenes"]
        self.assertEqual([(each["name"], each["entities"]) for each in found["sections"]],
                         [("quarry", 63), ("global", 2)])
        for section in found["sections"]:
            self.assertEqual(section["bytes"], (self.out / section["file"]).stat().st_size)
        self.assertEqual([(each["components"], each["entities"], each["chunks"], each["bytes_per_entity"])
                          for each in found["archetypes"]], [(["Mass", "Tag"], 64, 2, 8), (["Tag"], 1, 1, 0)])

    def test_shared_content_counts_once(self):
        self.write("game.fbs", 'include "kiln.fbs"; table Note (component) { file: kiln.Asset; }')
        notes = {"a.txt": "x" * 1000, "copy.txt": "x" * 1000, "b.txt": "y" * 500}
        for name, text in notes.items():
            self.write(name, text)
        self.write("a.scene.json", scene({name: {"components": {"Note": {"file": name}}} for name in notes}))
        self.bake()
        found = self.inspect()
        self.assertEqual(found["asset_types"],
                         [{"type": "", "assets": 3, "files": 2, "bytes": 1500, "bytes_saved": 1000}])
        self.assertEqual(found["totals"], {"scenes": 1, "sections": 1, "entities": 3, "assets": 3, "files": 3,
                                           "bytes": sum(path.stat().st_size for path in self.out.glob("*/*"))})
        self.assertRegex(self.kiln("inspect", "out").stdout, r"\n +3 +2 +1\.5 kB +1\.0 kB  \(plain bytes\)\n")

    def test_every_scene_unless_one_is_chosen(self):
        self.write("crypt.scene.json", scene({"bat": {}}))
        self.write("keep.scene.json", scene({"king": {}, "queen": {}}))
        self.bake()
        self.assertRegex(self.kiln("inspect", "out").stdout,
                         r"(?s)\Acrypt.scene.json: 1 entity in .*\nkeep.scene.json: 2 entities in .*\nTotal: 2 scenes")
        self.assertNotIn("crypt", self.kiln("inspect", "out", "--scene", "keep").stdout)

    def test_a_long_list_is_cut_to_its_largest(self):
        entities = {f"e{number}": {"section": f"room{number}"} for number in range(30)}
        entities |= {f"guest{number}": {"section": "room29"} for number in range(100)}
        self.write("a.scene.json", scene({**entities, "sun": {}}))
        self.bake()
        self.assertRegex(self.kiln("inspect", "out").stdout,
                         r"section\n +101 .* room29\n(.*\n){9} +and 21 more; --all lists them\n")
        self.assertEqual(self.kiln("inspect", "out", "--all").stdout.count("  room"), 30)

    def test_control_characters_are_escaped(self):
        self.write("a\x1b[2J.scene.json", scene({"e": {"section": "red\x1b[31m\n\x9b"}}))
        self.bake()
        text = self.kiln("inspect", "out").stdout + self.kiln("run", "out").stderr
        self.assertIn(r'"red\u001b[31m\n\u009b"', text)
        self.assertNotRegex(text, "[\x1b\x9b]")

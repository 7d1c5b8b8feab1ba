"""The exact lines of `kiln dump`."""

import os
import subprocess

from support import KILN, KilnTest, scene

UNTURNED = '"rotation": [0, 0, 0, 1], "scale": [1, 1, 1]'
AXES = '"x_axis": [1, 0, 0], "y_axis": [0, 1, 0], "z_axis": [0, 0, 1]'


class Fields(KilnTest):
    def assert_dumps(self, schema, components, expected):
        """`components` is JSON text, given to the entity "e", which sorts before its neighbour "other"."""
        self.write("game.fbs", 'include "kiln.fbs";\nnamespace game;\n' + schema)
        self.write("a.scene.json", '{"kiln": 1, "entities": {"other": {}, "e": {"components": %s}}}' % components)
        self.bake("--strict")
        line = self.kiln("dump", "out", "--scene", "a").stdout.split("\n")[0]
        self.assertEqual(line, '{"id": "e", "section": "global", "components": %s}' % expected)

    def assert_round_trip(self, schema, components):
        self.assert_dumps(schema, components, components)

    def test_integers_are_exact_at_their_limits(self):
        self.assert_round_trip(
            """table N (component) { a: byte; b: ubyte; c: short; d: ushort; e: int; f: uint; g: long; h: ulong;
                                     odd: long; yes: bool; no: bool; }""",
            '{"N": {"a": -128, "b": 255, "c": -32768, "d": 65535, "e": -2147483648, "f": 4294967295, '
            '"g": -9223372036854775808, "h": 18446744073709551615, "odd": 9007199254740993, "yes": true, "no": false}}')

    def test_floats_have_the_fewest_digits_that_read_back(self):
        self.assert_dumps(
            "table F (component) { a: float; b: float; c: float; d: float; e: double; f: double; }",
            '{"F": {"a": 0.1, "b": 3.0, "c": 0.333333333333, "d": 100000, "e": 0.333333333333, "f": 1e300}}',
            '{"F": {"a": 0.1, "b": 3, "c": 0.33333334, "d": 100000, "e": 0.333333333333, "f": 1e+300}}')

    def test_every_field_is_present_in_schema_order(self):
        self.assert_dumps(
            'table D (component) { z: float = 2.5; a: int; size: kiln.Vec3 (default: "[1, 2, 3]"); }',
            '{"D": {"a": 7}}', '{"D": {"z": 2.5, "a": 7, "size": [1, 2, 3]}}')

    def test_vectors(self):
        self.assert_round_trip(
            "table V (component) { a: kiln.Vec2; b: kiln.Vec3; c: kiln.Vec4; q: kiln.Quat; }",
            '{"V": {"a": [1, -2], "b": [0.5, 0.25, 3], "c": [1, 2, 3, 4], "q": [0, 1, 0, 0]}}')

    def test_nested_structs_and_fixed_arrays(self):
        self.assert_round_trip(
            """struct Range { low: short; high: double; }
               struct Dial { ranges: [Range:2]; marks: [ubyte:3]; corners: [kiln.Vec2:2]; }
               table Gauge (component) { id: ubyte; dial: Dial; last: int; }""",
            '{"Gauge": {"id": 1, "dial": {"ranges": [{"low": -1, "high": 2.5}, {"low": 3, "high": 4}], '
            '"marks": [7, 8, 9], "corners": [[1, 2], [3, 4]]}, "last": 5}}')

    def test_enums_and_flags_by_name(self):
        self.assert_dumps(
            """enum Side : byte { Enemy = -1, Neutral, Ally = 5 }
               enum Can : ulong (bit_flags) { Walk, Swim, Fly = 63 }
               table E (component) { a: Side; b: Side; c: Side; some: Can; none: Can; }""",
            '{"E": {"a": "Enemy", "b": "Ally", "some": ["Fly", "Walk"]}}',
            '{"E": {"a": "Enemy", "b": "Ally", "c": "Neutral", "some": ["Walk", "Fly"], "none": []}}')

    def test_references(self):
        self.write("b.scene.json", scene({"far": {}}))
        self.write("notes/read me.txt", "hello")
        self.assert_round_trip(
            """table R (component) { hard: kiln.Entity; soft: kiln.Link; away: kiln.Link; file: kiln.Asset;
                                     name: kiln.Name; }""",
            '{"R": {"hard": "other", "soft": "other", "away": "b.scene.json#far", "file": "notes/read me.txt", '
            '"name": "creak"}}')

    def test_references_to_nothing(self):
        self.assert_dumps(
            "table R (component) { hard: kiln.Entity; soft: kiln.Link; file: kiln.Asset; name: kiln.Name; }",
            '{"R": {}}', '{"R": {"hard": null, "soft": null, "file": null, "name": ""}}')

    def test_text_stays_text(self):
        self.assert_round_trip(
            "table T (component) { full: string (capacity: 4); odd: string (capacity: 32); no: string (capacity: 1); }",
            r'{"T": {"full": "four", "odd": "\"é\"\n\\\u001b[2J", "no": ""}}')

    def test_tags_shared_components_and_buffers(self):
        self.assert_round_trip(
            """table Empty (component, buffer) { n: int; }
               table Path (component, buffer) { at: kiln.Vec2; to: kiln.Entity; }
               table Tag (component) {}
               table Team (component, shared) { side: int; }""",
            '{"Empty": [], "Path": [{"at": [1, 2], "to": "other"}, {"at": [3, 4], "to": null}], "Tag": {}, '
            '"Team": {"side": 2}}')

    def test_enabled_comes_last_and_only_when_false(self):
        self.assert_dumps(
            """table Off (component, enableable) { hp: int; }
               table On (component, enableable) { hp: int; }
               table Tag (component, enableable) {}""",
            '{"Off": {"$enabled": false, "hp": 1}, "On": {"$enabled": true}, "Tag": {"$enabled": false}}',
            '{"Off": {"hp": 1, "$enabled": false}, "On": {"hp": 0}, "Tag": {"$enabled": false}}')

    def test_components_sort_by_the_name_shown(self):
        self.assert_dumps(
            """table Mark (component) {} table Zebra (component) {}
               namespace zoo; table Mark (component) {} table Ant (component) {}""",
            '{"zoo.Mark": {}, "Zebra": {}, "game.Mark": {}, "Ant": {}}',
            '{"Ant": {}, "Zebra": {}, "game.Mark": {}, "zoo.Mark": {}}')


class Lines(KilnTest):
    def test_keys_of_a_child_and_its_parent(self):
        self.write("a.scene.json", scene({
            "root": {"components": {"Transform": {"position": [4, 0, -8]}}},
            "child": {"parent": "root", "components": {"Transform": {"position": [0, 1.5, 0]}}}}, cell_size=10))
        self.bake()
        self.assertEqual(
            self.kiln("dump", "out").stdout,
            '{"id": "child", "section": "0,-1", "parent": "root", "position": [4, 1.5, -8], "components": {'
            '"Parent": {"entity": "root"}, "Transform": {"position": [0, 1.5, 0], ' + UNTURNED + '}, '
            '"WorldTransform": {' + AXES + ', "position": [4, 1.5, -8]}}}\n'
            '{"id": "root", "section": "0,-1", "position": [4, 0, -8], "components": {'
            '"Transform": {"position": [4, 0, -8], ' + UNTURNED + '}, '
            '"WorldTransform": {' + AXES + ', "position": [4, 0, -8]}}}\n')

    def test_sorted_bytewise_across_sections(self):
        ids = ["10", "9", "B", 'a "quoted"\nline', "b", "z", "é", "🏰"]
        self.write("a.scene.json", scene({id: {"section": f"s{index % 3}"} for index, id in enumerate(reversed(ids))}))
        self.bake()
        self.assertEqual(list(self.dump()), ids)

    def test_an_empty_scene_has_no_lines(self):
        self.write("a.scene.json", scene({}))
        self.bake()
        self.assertEqual(self.kiln("dump", "out").stdout, "")


class Streaming(KilnTest):
    IDS = [f"entity {number:05}" for number in range(20_000)]

    def setUp(self):
        super().setUp()
        self.write("a.scene.json", scene({id: {} for id in self.IDS}))
        self.bake()

    def test_a_pipe_that_does_not_block_gets_every_line(self):
        result = self.kiln("dump", "out", preexec_fn=lambda: os.set_blocking(1, False))
        self.assertEqual([line.split('"')[3] for line in result.stdout.splitlines()], self.IDS)

    def test_a_closed_pipe_ends_quietly(self):
        with subprocess.Popen([KILN, "dump", self.out], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            self.assertIn(b"entity 00000", process.stdout.readline())
            process.stdout.close()
            self.assertEqual(process.stderr.read(), b"")
            self.assertEqual(process.wait(), 0)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for command in ["dump", "inspect", "verify"]:
                self.assertIn("No space left", self.kiln(command, "out", stdout=full, status=1).stderr)

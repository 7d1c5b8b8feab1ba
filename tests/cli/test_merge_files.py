"""kiln merge: comments, layout, encodings, and files that it cannot read."""

import json

from merging import MergeTest, canonical
from support import files_in, named, scene

COMMENTED = """// The keep
{
  "kiln": 1,
  "entities": {
    // Opens at dawn
    "door": {"components": {"Health": {"hp": 1.50, "armor": 1}}}, // oak
    "wall": {},
  },
}
"""


def health(hp, armor):
    return canonical(scene({"é\U0001F6AA": {"components": {"Health": {"hp": hp, "armor": armor}}}})).replace(
        r"\u00e9\ud83d\udeaa", "é\U0001F6AA")


class Comments(MergeTest):
    def test_they_merge_with_the_values(self):
        ours = COMMENTED.replace("dawn", "dusk").replace('"armor": 1', '"armor": 2')
        theirs = COMMENTED.replace("oak", "ash").replace("1.50", "2.50").replace("The keep", "The fort")
        self.assertEqual(self.clean(COMMENTED, ours, theirs).text,
                         theirs.replace("dawn", "dusk").replace('"armor": 1', '"armor": 2'))

    def test_two_changes_to_one(self):
        merged = self.conflict(COMMENTED, COMMENTED.replace("dawn", "dusk"), COMMENTED.replace("dawn", "noon"),
                               'both sides change a comment at the entity "door"')
        self.assertEqual(merged.hunks, [("    // Opens at dusk\n", "    // Opens at noon\n")])

    def test_a_new_one_on_a_deleted_entity(self):
        self.conflict(COMMENTED, COMMENTED.replace('    "wall": {},\n', ""),
                      COMMENTED.replace('"wall": {},', '"wall": {}, // load-bearing'),
                      'ours deletes the entity "wall", but theirs comments on it')

    def test_a_new_one_on_a_deleted_override(self):
        base = canonical(scene({"gate": {"from": "m.glb", "overrides": {"Door": {"Health": {}}}}}))
        self.conflict(base, base.replace('"Door"', '/* keep */ "Door"'), scene({"gate": {"from": "m.glb"}}),
                      'theirs deletes the override of "gate/Door", but ours comments on it')

    def test_a_heading_below_which_both_add(self):
        base, ours, theirs, both = (canonical(named(*ids)).replace('"entities": {', '"entities": {\n    // Guards')
                                    for ids in ("c", "ac", "bc", "abc"))
        self.assertEqual(self.clean(base, ours, theirs).text, both)

    def test_one_at_the_end_of_a_line_swallows_nothing(self):
        base = '{"kiln": 1, "entities": {"a": {}}}'
        merged = self.clean(base, base.replace("{}}", "{} // mine\n}"), base.replace("{}}", '{}, "b": {}}'))
        self.assertEqual(json.loads(merged.text.replace("// mine", "")), named("a", "b"))
        self.assertIn("// mine\n", merged.text)


class Layout(MergeTest):
    def test_formatting_and_sorting_on_one_side_are_no_edits(self):
        base = {"kiln": 1, "entities": {"z": {"components": {"B": {"x": 1}, "A": {}}}, "m": {"static": True}, "a": {}}}
        theirs = {"kiln": 1, "entities": {"z": {"components": {"B": {"x": 2}, "A": {}}}, "a": {}}}
        self.assertEqual(self.clean(json.dumps(base), base, json.dumps(theirs)).text, canonical(theirs))

    def test_a_canonical_list_that_grows_too_wide(self):
        blob = '{\n  "kiln": 1,\n  "type": "T",\n  "value": {\n    "names": [%s]\n  }\n}\n'
        a, b, c = (json.dumps(letter * 45) for letter in "abc")
        self.assertEqual(self.clean(blob % b, blob % f"{a}, {b}", blob % f"{b}, {c}").text,
                         blob % f"\n      {a},\n      {b},\n      {c}\n    ")

    def test_other_layouts_are_kept(self):
        for layout in ({"indent": "\t"}, {"separators": (",", ":")}, {}):
            base, ours, theirs, both = (json.dumps(named(*ids), **layout) for ids in ("zm", "azm", "mq", "amq"))
            self.assertEqual(self.clean(base, ours, theirs).text, both)

    def test_encodings_and_line_ends(self):
        for save in (lambda text: text.replace("\n", "\r\n").encode(), lambda text: text.replace("\n", "\r").encode(),
                     lambda text: text.encode("utf-8-sig"), lambda text: text.replace("\n", "\r\n").encode("utf-16"),
                     lambda text: text.encode("utf-16-be")):
            for base in (save(health(1, 1)), health(1, 1)):
                self.write_versions(base, health(2, 1) if isinstance(base, str) else save(health(2, 1)),
                                    save(health(1, 3)))
                self.kiln("merge", "base", "ours", "theirs", cwd=self.project)
                self.assertEqual((self.project / "ours").read_bytes(), save(health(2, 3)))

    def test_markers_have_the_size_and_the_line_ends_that_are_asked_for(self):
        self.write_versions(*(health(hp, 1).replace("\n", "\r\n") for hp in (1, 2, 3)))
        result = self.kiln("merge", "base", "ours", "theirs", "--marker-size", 9, "--name", "keep.scene.json",
                           cwd=self.project, status=1)
        lines = (self.project / "ours").read_bytes().split(b"\r\n")
        self.assertEqual(lines[5:10:2], [b"<<<<<<<<< ours", b"=========", b">>>>>>>>> theirs"])
        self.assertTrue(result.stderr.startswith("keep.scene.json:6: conflict: ours sets Health.hp"), result.stderr)


class Files(MergeTest):
    def test_output_leaves_ours_alone(self):
        self.write_versions(health(1, 1), health(2, 1), health(1, 3))
        before = files_in(self.project)
        self.kiln("merge", "base", "ours", "theirs", "-o", "merged", cwd=self.project)
        self.assertEqual(files_in(self.project), {**before, "merged": health(2, 3).encode()})

    def test_unreadable_input_changes_nothing(self):
        good = health(1, 1)
        for bad, cause in ((good[:-3], "expected '}'"), ("<<<<<<< HEAD\n" + good, "conflict marker"),
                           ('{"asset": {"version": "2.0"}}', "format version is missing"),
                           ('{"kiln": 2}', "update Kiln"), ('{"kiln": 1, "static": 1, "static": 2}', "repeated"),
                           (b"glTF\x02\0\0\0\xff", "UTF-8"), ('{"kiln": 1, "value": ' + "[" * 2000, "nested deeper")):
            for position, name in enumerate(("base", "ours", "theirs")):
                self.write_versions(*(bad if index == position else good for index in range(3)))
                before = files_in(self.project)
                result = self.kiln("merge", "base", "ours", "theirs", "--theirs", cwd=self.project, status=2)
                self.assertRegex(result.stderr, f"^{name}:\\d+:\\d+: error: .*{cause}")
                self.assertEqual(files_in(self.project), before)

    def test_an_empty_side_is_not_a_deletion_of_everything(self):
        self.write_versions(health(1, 1), health(2, 1), "")
        self.assertIn("empty", self.kiln("merge", "base", "ours", "theirs", cwd=self.project, status=2).stderr)

    def test_a_result_that_cannot_be_printed_is_not_a_conflict(self):
        side = self.write("side", {"kiln": 1})
        with open("/dev/full", "w") as full:
            self.assertIn("cannot write", self.kiln("merge", side, side, side, "-o", "-", stdout=full, status=2).stderr)

    def test_wrong_usage(self):
        self.write_versions(health(1, 1), health(2, 1), health(1, 3))
        self.assertIn("cannot read gone", self.kiln("merge", "gone", "ours", "theirs", status=2).stderr)
        self.kiln("merge", "base", "ours", "theirs", "--ours", "--theirs", cwd=self.project, status=2)

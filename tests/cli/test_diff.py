"""`kiln diff` of two authoring files."""

import json
import os
import pty
import subprocess

from diff_case import DiffTest, brief
from support import KILN, named, scene


def orc(**components):
    return scene({"orc": {"components": components}})


class Meaning(DiffTest):
    def test_order_layout_and_spelling_mean_nothing(self):
        before = scene({"a": {"components": {"Health": {"hp": 30, "armor": 2}}}, "b": {}}, include=["x", "y"])
        after = """// A comment\r\n{"entities": {"b": {"components": {}},
            "a": {"components": {"Health": {"armor": "2", "hp": 3e1,}}}}, "include": ["y", "x"], "kiln": 1}"""

        self.assert_same(before, after)
        self.assert_same(before, after.encode("utf-16"))

    def test_entities_components_and_fields(self):
        before = scene({"orc": {"components": {"Health": {"hp": 30, "armor": 2}, "Soldier": {}}}, "rat": {}})
        after = scene({"orc": {"components": {"Health": {"hp": 50, "regen": 1}, "Team": {"side": "Enemy"}}},
                       "gate": {"from": "gate.glb"}}, cell_size=64)

        self.assertCountEqual(self.changes(before, after), [
            ("added file cell_size", 64), ("added entity gate", {"from": "gate.glb"}), ("removed entity rat", {}),
            ("changed entity orc Health.hp", 30, 50), ("removed entity orc Health.armor", 2),
            ("added entity orc Health.regen", 1), ("removed entity orc Soldier", {}),
            ("added entity orc Team", {"side": "Enemy"})])

    def test_moved_and_reparented(self):
        before = scene({"lever": {"parent": "gate", "components": {"Transform": {"position": [1, 0, 0]}}}})
        after = scene({"lever": {"parent": "wall", "components": {"Transform": {"position": [1, 0, 5]}}}})

        self.assertEqual(self.changes(before, after), [
            ("reparented entity lever parent", "gate", "wall"),
            ("moved entity lever Transform.position", [1, 0, 0], [1, 0, 5])])

    def test_a_recorded_rename_takes_its_references_along(self):
        def level(name, **gate):
            return scene({name: gate, "lever": {"parent": name, "components": {"Lever": {"opens": f"{name}/Door"}}}})

        changes = self.changes(level("gate", static=True), level("portal", static=False, renamed_from=["gate"]))

        self.assertEqual(changes, [("renamed entity portal", "gate", "portal"),
                                   ("changed entity portal static", True, False)])

    def test_a_rename_is_guessed_only_where_one_pair_is_alike(self):
        rock = {"from": "rock.glb"}

        self.assertEqual(self.changes(scene({"a": rock}), scene({"b": rock})), [("renamed entity b", "a", "b")])
        self.assertEqual(self.changes(scene({"a": rock}), scene({"b": rock, "c": rock})),
                         [("removed entity a", rock), ("added entity b", rock), ("added entity c", rock)])

    def test_a_list_follows_a_recorded_rename(self):
        def level(name, **keys):
            return scene({name: keys, "lever": {"components": {"Lever": {"opens": ["trap", name]}}}})

        self.assertEqual(self.changes(level("gate"), level("portal", renamed_from=["gate"])),
                         [("renamed entity portal", "gate", "portal")])

    def test_a_guessed_rename_hides_no_field(self):
        def level(name):
            return scene({name: {"from": "item.glb"}, "z": {"parent": name, "components": {"Loot": {"item": name}}}})

        self.assertEqual(self.changes(level("key"), level("sword")), [
            ("renamed entity sword", "key", "sword"), ("changed entity z Loot.item", "key", "sword")])

    def test_dropping_an_override_removes_nothing(self):
        def level(**door):
            return scene({"gate": {"overrides": {"Door": {"Lock": {}, **door}}}})

        self.assertEqual(self.changes(level(Health={"hp": 1}), level()),
                         [("changed entity gate/Door Health", {"hp": 1})])
        self.assertEqual(self.changes(level(), level(Health=None)), [("removed entity gate/Door Health", None)])

    def test_a_prefabs_root_is_listed_once(self):
        def prefab(base, flag, hp):
            return {"kiln": 1, "from": base, "static": flag, "enabled": flag, "components": {"Health": {"hp": hp}}}

        self.assertEqual([change[0] for change in self.changes(prefab("a", True, 1), prefab("b", False, 2))], [
            "changed entity . from", "changed entity . static", "changed entity . enabled",
            "changed entity . Health.hp"])
        self.assertEqual(self.changes(scene({}), scene({}, static=True)), [("added file static", True)])

    def test_an_overridden_buffer_is_replaced_whole(self):
        def level(**fields):
            return scene({"gate": {"overrides": {"Door": {"Waypoint": [{"position": [1, 0, 0], **fields}]}}}})

        self.assertEqual(self.changes(level(wait=2), level()), [("removed entity gate/Door Waypoint.[0].wait", 2)])

    def test_repeating_an_entry_of_a_set_means_nothing(self):
        once, twice = scene({}, include=["x", "y"]), scene({}, include=["x", "y", "x"])

        self.assert_same(once, twice)
        self.assert_same(twice, once)
        self.assertEqual(self.changes(twice, scene({}, include=["y"])), [("removed file include", "x")])

    def test_diagnostics_have_their_notes(self):
        report = self.report(self.write("old", scene({})), self.write("new", '{"kiln": 1,\n"kiln": 1}'), status=2)

        self.assertEqual([(fault["line"], fault["notes"][0]["line"]) for fault in report["diagnostics"]], [(2, 1)])

    def test_a_prefabs_root_and_overrides(self):
        def prefab(hp, **overrides):
            return {"kiln": 1, "components": {"Health": {"hp": hp}},
                    "overrides": {"Door": {"Health": {"hp": hp}}, **overrides}}

        self.assertEqual(self.changes(prefab(1), prefab(2, Lid=None)), [
            ("changed entity . Health.hp", 1, 2), ("changed entity Door Health.hp", 1, 2),
            ("removed entity Lid", None)])

    def test_an_element_put_into_a_buffer_is_one_change(self):
        points = [{"position": [x, 0, 0]} for x in range(4)]

        self.assertEqual(self.changes(orc(Waypoint=points[:1] + points[2:]), orc(Waypoint=points)),
                         [("added entity orc Waypoint.[1]", {"position": [1, 0, 0]})])

    def test_large_integers_are_exact(self):
        self.assertEqual(self.changes(orc(Key={"id": 2**63}), orc(Key={"id": 2**63 + 1})),
                         [("changed entity orc Key.id", 2**63, 2**63 + 1)])

    def test_a_blob(self):
        def loot(weight):
            return {"kiln": 1, "type": "Loot", "value": {"items": [{"name": "rope", "weight": weight}]}}

        self.assertEqual(self.changes(loot(2), loot(3)), [("changed file value.items[0].weight", 2, 3)])

    def test_one_edit_among_many_entities(self):
        entities = {f"e{number}": {"components": {"Health": {"hp": number}}} for number in range(100_000)}
        shuffled = {**dict(reversed(entities.items())), "e7": {"components": {"Health": {"hp": -1}}}}

        self.assertEqual(self.changes(scene(entities), scene(shuffled)), [("changed entity e7 Health.hp", 7, -1)])


class Input(DiffTest):
    def test_dev_null_and_a_pipe(self):
        result = subprocess.run([KILN, "diff", "--json", "/dev/null", "/dev/stdin"], input=json.dumps(named("a")),
                                capture_output=True, text=True)

        self.assertEqual([brief(change) for change in json.loads(result.stdout)["changes"]],
                         [("added file",), ("added entity a", {})])

    def test_faults_of_both_sides_have_their_places(self):
        self.write("old", '{"kiln": 1,\n  "entities": {"a": {}, "a": {}}}')
        self.write("new", '{"kiln": 1,\n\n  oops')

        result = self.kiln("diff", "old", "new", status=2, cwd=self.project)

        self.assertRegex(result.stderr, r"(?s)^old:2:25: error: .*\nnew:3:3: error: ")
        self.assertEqual(result.stdout, "")

    def test_json_is_printed_for_a_missing_file_too(self):
        report = self.report("nowhere", "/dev/null", status=2)

        self.assertEqual((report["ok"], report["diagnostics"][0]["message"]),
                         (False, "cannot read nowhere: No such file or directory"))

    def test_a_file_and_a_folder_are_refused(self):
        self.assertIn("give two of one kind", self.kiln("diff", "/dev/null", "project", status=2).stderr)

    def test_a_full_disk_is_not_taken_for_differences(self):
        with open("/dev/full", "w") as full:
            result = self.kiln("diff", "/dev/null", self.write("new", named("a")), status=2, stdout=full)

        self.assertIn("cannot write to standard output", result.stderr)


class Output(DiffTest):
    BEFORE = scene({"orc": {"components": {"Health": {"hp": 30}}}, "rat": {}})
    AFTER = scene({"orc": {"parent": "cave", "components": {"Health": {"hp": 50}, "Soldier": {}}}})

    def on_terminal(self, *arguments):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        self.output(named(), named("a"), *arguments, stdout=terminal)
        return os.read(reader, 1000).decode().strip()

    def test_text(self):
        self.assertEqual(self.output(self.BEFORE, self.AFTER).splitlines(), [
            "~ entity orc", '    ~ parent: (none) -> "cave" (reparented)', "    ~ Health.hp: 30 -> 50",
            "    + Soldier: {}", "- entity rat: {}"])

    def test_colour(self):
        plain, green = "+ entity a: {}", "\x1b[32m+ entity a: {}\x1b[0m"
        os.environ.update(TERM="xterm", NO_COLOR="")

        self.assertEqual((self.on_terminal(), self.on_terminal("--color", "never")), (green, plain))
        os.environ["NO_COLOR"] = "1"
        self.assertEqual(self.on_terminal(), plain)
        self.assertEqual(self.output(named(), named("a"), "--color", "always"), green + "\n")

    def test_markdown(self):
        self.assertEqual(self.output(self.BEFORE, self.AFTER, "--markdown").splitlines(), [
            "**1 entity removed, 1 changed**", "", '- `parent` of entity `orc` reparented: none → `"cave"`',
            "- `Health.hp` of entity `orc` changed: `30` → `50`", "- `Soldier` of entity `orc` added: `{}`",
            "- entity `rat` removed: `{}`"])

    def test_markdown_names_what_could_not_be_read(self):
        self.write("broken", '{"kiln": 1,\n  oops')

        text = self.kiln("diff", "--markdown", "/dev/null", "broken", status=2, cwd=self.project).stdout

        self.assertRegex(text, r"^\*\*Not everything could be read\*\*\n\n> - `broken`, line 2: `")

    def test_markdown_stays_short(self):
        def level(hp):
            return scene({f"e{n}": {"components": {"Health": {"hp": hp}, f"C{n}": {"x": "long" * 99 * hp}}}
                          for n in range(2000)})

        text = self.output(level(1), level(2), "--markdown")

        self.assertIn("- `Health.hp` of **2,000 entities** changed: `1` → `2` (`e0`, ", text)
        self.assertTrue(text.endswith("\nNot shown: 1,961 more changes.\n"))
        self.assertLess(len(text), 10_000)

    def test_users_text_stays_text(self):
        name = "``<b>\x1b[2J\x9b\n# @all"
        after = json.dumps(scene({name: {"from": "\x9b\x7f"}}), ensure_ascii=False)

        self.assertEqual(self.changes(named(), after), [(f"added entity {name}", {"from": "\x9b\x7f"})])
        self.assertEqual(self.output(named(), after),
                         r'+ entity "``<b>\u001b[2J\u009b\n# @all": {"from": "\u009b\u007f"}' + "\n")
        self.assertEqual(self.output(named(), after, "--markdown").splitlines()[2:],
                         [r'- entity ``` ``<b>\u001b[2J\u009b\n# @all ``` added: `{"from": "\u009b\u007f"}`'])

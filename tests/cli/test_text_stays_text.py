"""Names with quotes, newlines or markup, in all that the commands print and write."""

import html.parser
import json
import os
import shutil
import struct
import subprocess
import time
import unittest

from authoring import SCHEMA
from git_repository import GitTest
from gltf_models import model
from support import KILN, KilnTest, named, parse_dump, scene

# Whatever is run, or passes for a line, a tag or an escape sequence, has FORGED in it.
NAME = "-a \"b\" 'c' $(touch FORGED) `touch FORGED` %s#:;<FORGED>&amp;\nFORGED\x1b[2J\x9b\u202e\u2066\u2028é"
TEXT = "</script>\\" + NAME
NOT_UTF8 = os.fsdecode(b"a\xff\xc2b")


class TextTest(KilnTest):
    def shown(self, *arguments, **options):
        """All that a command prints for people, which must be UTF-8 that cannot steer a terminal."""
        result = self.kiln(*arguments, encoding=None, **options)
        text = (result.stdout + result.stderr).decode()
        self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\nFORGED", arguments)
        return text

    def json(self, *arguments, **options):
        text = self.kiln(*arguments, "--json", **options).stdout
        self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028]|\n.")
        return json.loads(text)

    def tearDown(self):
        self.assertEqual(list(self.folder.rglob("FORGED")), [])


class Reports(TextTest):
    """NAME is a folder, a file, an id, a section, a group, a node, a material and a morph target."""

    def setUp(self):
        super().setUp()
        self.scene = f"{NAME}/{NAME}.scene.json"
        self.write("game.fbs", SCHEMA + "table Sign (component) { text: string (capacity: 128); }")
        self.write("kiln.json", {"kiln": 1})
        prop = model({"name": "Root", "children": [1]}, {"name": NAME, "mesh": 0})
        prop["materials"][0]["name"] = TEXT
        self.write("prop.gltf", prop)
        self.write("a.layer.json", scene({"lamp": {"components": {"Transform": {}}}}, group=NAME, cell_size=4))
        self.write(self.scene, self.level(TEXT))

    def level(self, text):
        components = {"Sign": {"text": text}, "Lever": {"opens": NAME, "sound": text}}
        return scene({NAME: {"from": "prop.gltf", "section": NAME, "components": components}}, include=["a.layer.json"])

    def test_bake(self):
        report = self.json("bake", "project", "-o", "out", "--explain", "--trace", "trace.json")
        self.assertIn(self.scene, [step["subject"] for step in report["explain"]])
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        self.assertIn(f"bake scene {self.scene}", [event["name"] for event in events])
        self.assertIn(r"\u202e", self.shown("bake", "project", "-o", "./" + NAME, "--explain", "--no-cache"))

    def test_each_kind_of_control_alone_is_escaped_in_an_explanation(self):
        for name in ("\x9b", "\x7f", "\u202e"):
            self.write(f"{name}.scene.json", named())
        text = self.shown("check", "project", "--explain")
        for escape in (r"\u009b", r"\u007f", r"\u202e"):
            self.assertIn(f'bake scene "{escape}.scene.json"', text)

    def test_dump_and_export(self):
        self.bake()
        entities = parse_dump(self.kiln("dump", "out").stdout)
        self.assertEqual(entities[NAME]["section"], NAME)
        self.assertEqual(entities["lamp"]["section"], "0,0@" + NAME)
        self.assertEqual(entities[NAME]["components"]["Sign"], {"text": TEXT})
        self.assertEqual(entities[NAME]["components"]["Lever"], {"opens": NAME, "alerts": None, "sound": TEXT})

        self.shown("export", "out", "-o", f"./{NAME}.glb")
        glb = (self.folder / f"{NAME}.glb").read_bytes()
        document = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])
        self.assertEqual([node["name"] for node in document["nodes"]], list(entities))

    def test_inspect_and_the_other_readers(self):
        self.bake()
        [baked] = self.json("inspect", "out")["scenes"]
        self.assertEqual(baked["name"], self.scene)
        self.assertIn(NAME, [section["name"] for section in baked["sections"]])
        for command in ("inspect", "run"):
            self.assertIn(r"\nFORGED\u001b[2J\u009b\u202e\u2066", self.shown(command, "out"))
        self.shown("inspect", "out", "--worksheet")
        self.shown("pack", "out", "-o", "./" + NAME)
        self.shown("verify", "--", NAME)

    def test_html(self):
        self.bake()
        tags, texts = set(), []
        parser = html.parser.HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.add(tag)
        parser.handle_data = texts.append
        parser.feed(self.shown("inspect", "out", "--html"))
        self.assertFalse(tags & {"script", "forged"})
        self.assertIn(NAME, [json.loads(text) for text in texts if text.startswith('"-a') and text.endswith('é"')])

    def test_trace(self):
        arguments = ["--", f"project/{self.scene}", NAME]
        self.assertRegex(self.shown("trace", *arguments), r'Sign.text +"</script>.*\\u202e')
        report = json.loads(self.kiln("trace", "--json", *arguments).stdout)
        self.assertEqual((report["id"], report["section"], report["file"]), (NAME, NAME, self.scene))
        self.assertIn(TEXT, [value["value"] for value in report["values"]])

    def test_diff(self):
        shutil.copytree(self.project, self.folder / "old")
        self.write(self.scene, json.dumps(self.level(TEXT + "!"), ensure_ascii=False))
        self.write("prop.gltf", model({"name": "Root", "children": [1]}, {"name": NAME, "mesh": 0}))
        for options in ([], ["--markdown"], ["--resolved"], ["--resolved", "--markdown"]):
            self.assertIn(r"\u202e", self.shown("diff", "old", "project", *options, status=1))
        self.assertIn({"file": self.scene, "kind": "changed", "subject": "entity", "id": NAME, "component": "Sign",
                       "field": "text", "before": TEXT, "after": TEXT + "!"},
                      self.json("diff", "old", "project", status=1)["changes"])

    def test_merge(self):
        sides = [self.write(side, json.dumps(self.level("\u202e" + side + NAME), ensure_ascii=False))
                 for side in ("base", "ours", "theirs")]
        self.assertIn("kept theirs", self.shown("merge", *sides, "--name", NAME, "--theirs"))
        self.assertEqual(json.loads(sides[1].read_text()), self.level("\u202etheirs" + NAME))

    def test_fmt_and_mv(self):
        self.assertIn(r"\u202e", self.shown("fmt", "project"))
        self.shown("mv", "--", f"{self.scene}#{NAME}", NAME + "2", cwd=self.project)
        self.shown("mv", "--", self.scene, "b.scene.json", cwd=self.project)
        self.assertEqual(json.loads((self.project / "kiln.json").read_text())["moved"], {self.scene: "b.scene.json"})
        self.bake()
        self.assertEqual(self.dump()[NAME + "2"]["components"]["Lever"]["opens"], NAME + "2")


class Arguments(TextTest):
    def test_words_that_look_like_syntax_are_names(self):
        for name in ("[old]", "[a,b]", "[]", "++", "%%", "{}"):
            with self.subTest(name):
                self.write(f"{name}/a.scene.json", named(name))
                self.kiln("bake", name, "-o", self.out, cwd=self.project)
                self.assertEqual(list(self.dump()), [name])
                self.kiln("diff", name, name, cwd=self.project)
                self.kiln("trace", f"{name}/a.scene.json", name, cwd=self.project)

    def test_a_name_that_is_not_utf8(self):
        self.write("a.scene.json", named("a"))
        self.assertIn("a\ufffd\ufffdb", self.shown("bake", "project", "-o", NOT_UTF8))
        self.assertEqual(self.json("cache", "stats", "--cache", NOT_UTF8)["folder"], "a\ufffd\ufffdb")
        shutil.copytree(self.project, self.folder / "old")
        self.write(f"{NOT_UTF8}.layer.json", named("b"))
        self.shown("diff", "old", "project", status=1)
        self.assertEqual(self.json("diff", "old", "project", status=1)["changes"][0]["file"],
                         "a\ufffd\ufffdb.layer.json")
        self.shown("fmt", "project")

    @unittest.skipUnless(shutil.which("bash"), "bash is not installed")
    def test_the_cd_that_init_prints_leads_to_its_folder(self):
        for name in (NAME, "-'a' \"b\" \\ $(touch FORGED)", NOT_UTF8):
            [line] = [line for line in self.shown("init", "--", name).split("\n") if line.startswith("  cd ")]
            reached = subprocess.check_output(["bash", "-c", line + "&& pwd -P"], cwd=self.folder)
            self.assertEqual(os.fsdecode(reached), f"{self.folder / name}\n")


class Depfiles(TextTest):
    RECIPES = ["a;touch FORGED #", "b!=touch FORGED #", "c\n\ttouch FORGED\n", "$(shell touch FORGED)", NOT_UTF8]

    def assert_follows(self, tool, source):
        def ran():
            time.sleep(0.02)  # an edit must be dated later
            return b"KILNRAN" in subprocess.check_output([tool], cwd=self.folder, stderr=subprocess.STDOUT)

        self.assertEqual([ran(), ran()], [True, False])
        time.sleep(0.02)
        source.touch()
        self.assertEqual([ran(), ran()], [True, False])

    def write_sources(self):
        """Returns a file that a bake reads, in a project whose own name is awkward."""
        self.write("a.scene.json", named("a", include=["*.layer.json"]))
        for name in self.RECIPES[:-1]:
            self.write(f"{name}.layer.json", named())
        os.environ.update(PROGRAM=str(KILN), SOURCES=f"./{NAME}{NOT_UTF8}")
        return self.project.rename(self.folder / os.environ["SOURCES"]) / f"{self.RECIPES[2]}.layer.json"

    COMMAND = """echo KILN''RAN && "$$PROGRAM" bake "$$SOURCES" -o out --depfile rule.d --stamp stamp"""

    @unittest.skipUnless(shutil.which("make"), "there is no make")
    def test_make(self):
        (self.folder / "Makefile").write_text(f"stamp:\n\t@{self.COMMAND}\n-include rule.d\n")
        self.assert_follows("make", self.write_sources())

    @unittest.skipUnless(shutil.which("ninja"), "there is no ninja")
    def test_ninja(self):
        (self.folder / "build.ninja").write_text(f"rule kiln\n  command = {self.COMMAND}\n  description = kiln\n"
                                                 "  depfile = rule.d\n  restat = 1\nbuild stamp: kiln\n")
        self.assert_follows("ninja", self.write_sources())

    def test_a_header_with_an_awkward_name_is_no_target(self):
        for name in ("plain", "a;b", "c=d"):
            self.write(f"{name}.fbs", "")
        self.kiln("generate", "project", "-o", "generated", "--depfile", "rule.d")
        targets = (self.folder / "rule.d").read_text().split(":")[0].split()
        self.assertEqual([target for target in targets if target.endswith(".hpp")], ["generated/plain.hpp"])
        self.assertTrue((self.folder / "generated/a;b.hpp").exists())

    def test_a_target_that_make_would_run_is_refused(self):
        self.write("a.scene.json", named("a"))
        for name in self.RECIPES[:3]:
            self.assertIn("a depfile cannot name", self.bake("--depfile", "rule.d", "--stamp", name, status=1).stderr)
        self.assertFalse((self.folder / "rule.d").exists())


class Git(TextTest, GitTest):
    def test_the_drivers_with_an_awkward_program_and_file(self):
        program = self.folder / f"{NAME}%A" / "kiln"
        program.parent.mkdir()
        shutil.copy(KILN, program)
        name = f"{NAME}.scene.json"
        self.write(name, named("a"))
        self.git("init", "--initial-branch", "main")
        subprocess.run([program, "init", "--git", self.project], check=True, capture_output=True)
        self.commit()
        self.git("checkout", "-b", "side")
        self.write(name, named("a", "b"))
        self.commit()
        self.git("checkout", "main")
        self.write(name, named("a", NAME))

        heading, change = self.git("diff").split("\n")[:-1]
        self.assertEqual(json.loads(heading.removeprefix("kiln diff ")), name)
        self.assertRegex(change, r'^\+ entity "-a .*\\u202e')
        self.commit()
        self.git("merge", "side", "--no-edit")
        self.assertEqual(json.loads((self.project / name).read_text()), named("a", "b", NAME))

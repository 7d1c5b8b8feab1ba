"""`kiln mv` for files and folders."""

import base64
import json
import resource
import signal
import struct

from gltf_models import as_glb, gate, model
from moving import MovingTest, lever, prefab
from png_images import png
from support import files_in, named


def uses(path):
    return {"components": {"Uses": {"file": path}}}


class References(MovingTest):
    def test_every_path_to_a_model_follows(self):
        self.copy_model("gate.glb", "kit/old.glb")
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json", "kit/old.glb"], "import": [
            {"match": "kit/old.glb", "scale": 2},
            {"match": "gate.gltf", "nodes": {"Knob": {"Uses": {"file": "kit/old.glb"}}}}]})
        self.write(".hidden/a.prefab.json", prefab("./kit/old.glb#Door"))
        self.write("a.blob.json", {"kiln": 1, "type": "Map",
                                   "value": {"files": ["kit/old.glb"], "name": "kit/old.glb"}})
        self.write_scene({"a": {"from": "kit/old.glb"}, "b": {"from": ".hidden/a.prefab.json"},
                          "d": {"from": "gate.gltf", "overrides": {"Door": {"$from": "kit/old.glb"}}},
                          "c": uses("a.blob.json"), "e": {"from": "gate.gltf"}})

        result = self.assert_renames_only(["kit/old.glb", "far/away/new.glb"], "kit/old.glb", "far/away/new.glb")

        self.assertEqual(result.stdout.splitlines(), [
            "moved kit/old.glb to far/away/new.glb", "changed .hidden/a.prefab.json", "changed a.blob.json",
            "changed kiln.json", "changed main.scene.json"])
        self.assertEqual(self.read("a.blob.json")["value"], {"files": ["far/away/new.glb"], "name": "kit/old.glb"})

    def test_links_follow_a_scene_also_in_extras(self):
        self.write("other.scene.json", named("x"))
        link = "other.scene.json#x"
        self.write("m.glb", as_glb(model({"name": "A", "extras": {"Lever": {"alerts": link}}},
                                         {"name": "B", "extras": {"Lever": json.dumps({"alerts": link})}},
                                         {"name": "C", "extras": {"game.Lever.alerts": link}},
                                         {"name": "D", "extras": json.dumps({"Lever": json.dumps({"alerts": link})})})))
        self.write("kiln.json", {"kiln": 1})
        self.write_scene({"a": lever(alerts=link), "m": {"from": "m.glb"}})

        self.assert_renames_only(["other.scene.json", "to/b.scene.json"], "other.scene.json", "to/b.scene.json")

        self.assertEqual(self.dump_text().count("to/b.scene.json#x"), 5)

    def test_uris_follow_their_files_and_their_models(self):
        document = gate()
        self.write("kit/a b.bin", base64.b64decode(document["buffers"][0]["uri"].split(",")[1]))
        document["buffers"][0]["uri"] = "a%20b.bin"
        self.write("kit/m.gltf", document)
        binary = struct.pack("<I4s", 4, b"BIN\0") + b"data"
        glb = as_glb(document) + binary
        self.write("kit/m.glb", glb[:8] + struct.pack("<I", len(glb)) + glb[12:])
        self.write_scene({"a": {"from": "kit/m.gltf"}, "b": {"from": "kit/m.glb"}})

        for old, new, holder, uri in [("kit/a b.bin", "kit/data/1%#.bin", "kit/m.gltf", "data/1%25%23.bin"),
                                      ("kit", "set", "set/m.gltf", "data/1%25%23.bin"),
                                      ("set/m.gltf", "x/m.gltf", "x/m.gltf", "../set/data/1%25%23.bin")]:
            self.assert_renames_only([old, new], f'"{old}', f'"{new}')
            self.assertEqual(self.read(holder)["buffers"][0]["uri"], uri)
        glb = (self.project / "set/m.glb").read_bytes()
        self.assertEqual((struct.unpack_from("<I", glb, 8)[0], len(glb) % 4, glb[-12:]), (len(glb), 0, binary))

    def test_image_uris_follow(self):
        self.write("kit/a b.png", png(1, 1, lambda x, y: (1, 2, 3, 255)))
        self.write("kit/m.gltf", {**gate(), "images": [{"uri": "a%20b.png"}], "textures": [{"source": 0}],
                                  "materials": [{"emissiveTexture": {"index": 0}}]})
        self.write_scene({"a": uses("kit/a b.png"), "b": {"from": "kit/m.gltf"}})

        self.assert_renames_only(["kit/a b.png", "art/c+d é.png"], "kit/a b.png", "art/c+d é.png")

        self.assertEqual(self.read("kit/m.gltf")["images"], [{"uri": "../art/c+d%20é.png"}])

    def test_an_asset_that_is_a_part_of_a_model_follows(self):
        self.write("m.gltf", {**gate(), "meshes": [{**gate()["meshes"][0], "name": "Plank"}]})
        self.write_scene({"a": uses("m.gltf#mesh:Plank")})

        self.assert_renames_only(["m.gltf", "a#b/n.gltf"], "m.gltf", "a#b/n.gltf")

        self.assertEqual(self.read("main.scene.json")["entities"], {"a": uses("a#b/n.gltf#mesh:Plank")})

    def test_more_folders_than_a_process_may_keep_open(self):
        names = [f"{number}/a.prefab.json" for number in range(60)]
        for name in names:
            self.write(name, prefab("gate.gltf"))

        self.mv("gate.gltf", "a.gltf", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))

        self.assertEqual([self.read(name) for name in names], [prefab("a.gltf")] * 60)

    def test_schema_includes_follow(self):
        self.write("s/a.fbs", 'include "kiln.fbs";\r\ninclude "b.fbs"; // "b.fbs"\r\n')
        self.write("s/b.fbs", "table B (component) {}")

        self.mv("s/a.fbs", "t/")
        self.mv("s/b.fbs", "s/c.fbs")

        self.assertEqual((self.project / "t/a.fbs").read_bytes(),
                         b'include "kiln.fbs";\r\ninclude "../s/c.fbs"; // "b.fbs"\r\n')

    def test_a_relative_json_schema_follows_its_file(self):
        self.write("a.layer.json", {"$schema": "../made/layer.schema.json", "kiln": 1})
        self.mv("a.layer.json", "in/")
        self.assertEqual(self.read("in/a.layer.json")["$schema"], "../../made/layer.schema.json")

    def test_no_other_byte_changes(self):
        text = '{ "kiln":1, // gate.gltf é\r\n\t"from" :  "%s" ,\n}'
        for encoding, old, new in [("utf-16", "gate.gltf", "a.gltf"), ("utf-8-sig", "A.GLTF", "b.gltf")]:
            path = self.write("a.prefab.json", (text % old).encode(encoding))
            self.mv(old.lower(), new)
            self.assertEqual(path.read_bytes(), (text % new).encode(encoding))

    def test_what_it_cannot_judge_is_reported(self):
        self.write("a.prefab.json", prefab(components={"Nope": {"file": "gate.gltf"}}))
        self.write("lfs.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
        self.write("inner/kiln.json", {"kiln": 1})
        self.write("inner/a.prefab.json", prefab("gate.gltf"))

        warnings = self.mv("gate.gltf", "b.gltf").stderr

        for message in ("do not say whether this is a path", "lfs.glb: warning", "belongs to another kiln.json"):
            self.assertIn(message, warnings)
        self.assertEqual(self.read("inner/a.prefab.json"), prefab("gate.gltf"))


class Globs(MovingTest):
    def layers(self, include, *names):
        self.write_scene({}, include=include)
        for number, name in enumerate(names):
            self.write(name + ".layer.json", named(f"e{number}"))

    def assert_include_after(self, old, new, include):
        self.assert_renames_only([old, new], "", "")
        self.assertEqual(self.read("main.scene.json")["include"], include)

    def test_a_glob_moves_with_its_folder(self):
        self.layers(["keep/*.layer.json"], "keep/a", "keep/b")
        self.assert_include_after("keep", "fort", ["fort/*.layer.json"])

    def test_files_that_leave_a_glob_join_the_list_until_it_is_empty(self):
        self.layers(["keep/*.layer.json"], "keep/a", "keep/b")
        self.assert_include_after("keep/a.layer.json", ".", ["keep/*.layer.json", "a.layer.json"])
        self.assert_include_after("keep/b.layer.json", ".", ["b.layer.json", "a.layer.json"])

    def test_a_glob_goes_when_another_takes_its_last_file(self):
        self.layers(["x/*", "y/*"], "x/a", "y/b")
        self.assert_include_after("y/b.layer.json", "x", ["x/*"])

    def test_a_folder_that_leaves_a_glob_gets_its_own(self):
        self.layers(["keep/**/*.layer.json"], "keep/a", "keep/in/b", "keep/in/deep/c")
        self.assert_include_after("keep/in", "away", ["keep/**/*.layer.json", "away/**/*.layer.json"])

    def test_a_model_keeps_its_import_rule(self):
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "kit/**", "scale": 3}]})
        self.write("kit/a.gltf", gate())
        self.write("kit/b.gltf", gate())
        self.write_scene({"a": {"from": "kit/a.gltf"}, "b": {"from": "kit/b.gltf"}})

        self.assert_renames_only(["kit/a.gltf", "a.gltf"], "kit/a.gltf", "a.gltf")

        self.assertEqual(self.read("kiln.json")["import"][0]["match"], ["kit/**", "a.gltf"])
        self.assertIn('this import rule applies to "kit/gate.gltf" too', self.mv("gate.gltf", "kit").stderr)


class Refusals(MovingTest):
    def setUp(self):
        super().setUp()
        self.write_scene({"a": {"from": "gate.gltf"}})

    def test_moves_that_would_lose_or_break_something(self):
        self.write("in/gate.gltf", "")
        for old, new, message in [("gate.gltf", "in", '"in/gate.gltf" exists already'),
                                  ("gate.gltf", "gate.scene.json", "another kind of file"),
                                  ("gate.gltf", "../gate.gltf", "outside the root"),
                                  ("gate.gltf", "a*.gltf", "cannot have a *"),
                                  ("gate.gltf", ".", "there already"),
                                  ("gate.gltf", "c:/gate.gltf", "absolute path"),
                                  ("gate.gltf", "in/GATE.gltf", '"in/gate.gltf" exists already; Windows'),
                                  ("gate.gltf", "IN/a.gltf", '"in" exists already; Windows'),
                                  ("in", "in/deeper", "into itself"),
                                  ("kiln.json", "in", "cannot be moved"),
                                  ("none", "in", "No such file")]:
            self.assert_refused([old, new], message)

    def test_what_cannot_be_read_stops_it(self):
        self.write("a.prefab.json", "{")
        self.assert_refused(["gate.gltf", "a.gltf"], "a.prefab.json:1:")
        self.write("game.fbs", "table {")
        self.assert_refused(["gate.gltf", "a.gltf"], "game.fbs:1:")

    def test_a_symbolic_link_is_not_broken(self):
        (self.project / "link.gltf").symlink_to("gate.gltf")
        self.assert_refused(["gate.gltf", "a.gltf"], "link.gltf: error: the move would break")
        self.assert_refused(["link.gltf", "in/"], "link.gltf: error: the move would break")

    def test_a_read_only_file_stops_it(self):
        (self.project / "main.scene.json").chmod(0o444)
        self.assert_refused(["gate.gltf", "a.gltf"], "read-only")

    def test_edits_are_undone_if_the_move_itself_fails(self):
        self.assert_refused(["gate.gltf", "new/" + "n" * 300 + ".gltf"], "cannot move")

    def test_a_failed_write_changes_nothing(self):
        self.write("z.prefab.json", json.dumps(prefab("gate.gltf")) + " " * 5000)
        before = files_in(self.project)

        def limit_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.assertIn("z.prefab.json", self.mv("gate.gltf", "a.gltf", status=1, preexec_fn=limit_size).stderr)
        self.assertEqual(files_in(self.project), before)

    def test_a_name_may_change_only_its_letter_case(self):
        self.assert_renames_only(["gate.gltf", "Gate.gltf"], "gate.gltf", "Gate.gltf")

    def test_a_dry_run_only_tells(self):
        before = files_in(self.project)
        self.assertEqual(self.mv("--dry-run", "gate.gltf", "in/").stdout,
                         "would move gate.gltf to in/gate.gltf\nwould change kiln.json\nwould change main.scene.json\n")
        self.assertEqual(files_in(self.project), before)

"""The limits in docs/limits.md: each refuses with its name, and can be changed up to its ceiling."""

import json
import re
import resource
import struct

from gltf_models import model
from json_schema_validator import faults
from limited_project import (IS_SANITIZED, LimitsTest, black_png, documented_limits, placing, points, using,
                             with_nesting, zeros)
from support import named, scene


class Changing(LimitsTest):
    def assert_needs(self, key, needed, file, has_line=True, **others):
        """With one cache throughout, so that neither a result nor an error may outlast its limit."""
        for _ in range(2):
            self.set_limits(**{key: needed}, **others)
            self.bake()
            self.set_limits(**{key: needed - 1}, **others)
            self.assert_refused(key, needed - 1, file, has_line)

    def test_json_nesting(self):
        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), 296))
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_needs("json_nesting", 300, "m.gltf")

    def test_prefab_nesting(self):
        self.write_chain(70)
        self.assert_needs("prefab_nesting", 70, "p70.prefab.json")

    def test_entities(self):
        self.write_chain(3, count=3)
        self.assert_needs("prefab_entities", 1 + 3 + 9, "p3.prefab.json")
        self.assert_needs("layer_entities", 1 + 3 + 9, "main.scene.json")

    def test_expanded_size(self):
        self.write_chain(2, {"kiln": 1, "components": {"Step": [{}] * 8192}}, count=40)  # 40 times 64 KiB
        self.assert_needs("prefab_mib", 3, "p2.prefab.json")
        self.assert_needs("layer_mib", 3, "main.scene.json")

    def test_former_ids(self):
        self.write("main.scene.json", scene({"a": {"renamed_from": [f"old{number}" for number in range(70)]}}))
        self.assert_needs("former_ids", 70, "main.scene.json")

        # The old ids of "b/x" are "b/y", "b/z", "c/x", "c/y" and "c/z". Its many siblings have one each.
        self.write("p.prefab.json", scene({"x": {"renamed_from": ["y", "z"]}} | {f"e{n}": {} for n in range(20)}))
        self.write("main.scene.json", scene({"b": {"from": "p.prefab.json", "renamed_from": "c"}}))
        self.assert_needs("former_ids", 5, "main.scene.json")

    def test_model_size(self):
        self.write("m.gltf", points(90_000))  # 12 bytes each as read, and 16 as cooked
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_needs("model_mib", 3, "m.gltf")

    def test_a_models_size_may_grow_with_its_buffers(self):
        document = points(90_000)
        document["buffers"].append({"uri": "m.bin", "byteLength": 100_000})
        self.write("m.bin", bytes(100_000))
        self.write("m.gltf", document)
        self.write("main.scene.json", placing("m.gltf"))
        self.set_limits(model_mib=1, model_ratio=15)
        self.bake()
        self.set_limits(model_mib=1, model_ratio=14)
        self.assert_refused("model_mib", "1 MiB plus 14 times", "m.gltf")

    def test_image_side(self):
        self.write("a.png", black_png(65536, 1))
        self.write("main.scene.json", using("a.png"))
        self.assert_needs("image_side", 65536, "a.png", has_line=False)

    def test_image_size(self):
        self.write("a.png", black_png(1024, 512))
        self.write("main.scene.json", using("a.png"))
        self.assert_needs("image_mib", 2, "a.png", has_line=False, image_ratio=0)
        self.set_limits(image_mib=1, image_ratio=65536)
        self.bake()

    def test_schemas(self):
        self.write("main.scene.json", named("a"))
        self.write("game.fbs", 'include "more.fbs";\n')
        self.write("more.fbs", "// " + "x" * (1 << 20))
        self.assert_needs("schema_files", 2, "game.fbs")
        self.assert_needs("schema_mib", 2, "game.fbs")
        self.write("more.fbs", "".join(f"table T{number} {{}}\n" for number in range(8200)))
        self.set_limits()
        self.assert_refused("schema_declarations", 8192, "more.fbs")
        self.assert_needs("schema_declarations", 8200 + 1, "game.fbs")

    def test_the_page_the_json_schema_and_the_baker_agree(self):
        limits = documented_limits()
        self.write("main.scene.json", named("a"))
        self.kiln("generate", "project", "-o", "generated")
        schema = self.folder / "generated/kiln.schema.json"
        keys = json.loads(schema.read_text())["properties"]["limits"]["properties"]
        self.assertEqual({key: (value["default"], value["maximum"]) for key, value in keys.items()}, limits)

        self.set_limits(**{key: highest for key, (_, highest) in limits.items()})
        self.bake()
        self.set_limits(**{key: highest + 1 for key, (_, highest) in limits.items()})
        self.assertEqual([re.sub(r"from \d ", "", error["message"]) for error in self.errors()],
                         [f'"{key}" must be a whole number to {highest}' for key, (_, highest) in limits.items()])
        documents = [{"kiln": 1, "limits": each} for each in ({"image_side": 9}, {"image_side": 0}, {"side": 9})]
        self.assertEqual([bool(found) for found in faults(schema, documents)], [False, True, True])

    def test_wrong_settings(self):
        self.write("main.scene.json", named("a"))
        for limits, message in (({"json_nestng": 9}, 'did you mean "json_nesting"?'), ([], "must be an object"),
                                *(({"model_mib": bad}, "whole number from 1 to 65536") for bad in (0, -1, 1.5, "x"))):
            self.write("kiln.json", {"kiln": 1, "limits": limits})
            self.assertIn(message, self.errors()[0]["message"])


class OtherCommands(LimitsTest):
    def run_here(self, *arguments, **options):
        return self.kiln(*arguments, cwd=self.project, **options)

    def test_fmt_and_mv_go_by_the_projects_nesting(self):
        self.write("a.txt", "")
        self.write("main.scene.json", with_nesting({**using("a.txt"), "deep": "DEEP"}, 300))
        for command in (["fmt"], ["mv", "a.txt", "b.txt"]):
            self.set_limits()
            self.assertIn('raise "json_nesting"', self.run_here(*command, status=1).stderr)
            self.set_limits(json_nesting=301)
            self.run_here(*command)
        self.assertIn('"b.txt"', (self.project / "main.scene.json").read_text())

    def test_mv_goes_by_the_projects_former_ids(self):
        self.write("main.scene.json", scene({"a": {"renamed_from": [f"old{number}" for number in range(64)]}}))
        self.assertIn('raise "former_ids"', self.run_here("mv", "main.scene.json#a", "b", status=1).stderr)
        self.set_limits(former_ids=65)
        self.run_here("mv", "main.scene.json#a", "b")
        self.bake()

    def test_diff_goes_by_the_size_that_a_models_project_allows(self):
        self.write("m.gltf", points(200_000))
        self.run_here("diff", "m.gltf", "m.gltf")
        self.set_limits(model_mib=1, model_ratio=0)
        self.assertIn('raise "model_mib"', self.run_here("diff", "m.gltf", "m.gltf", status=2).stderr)

    def test_a_model_that_git_hands_over_is_in_no_project(self):
        self.write("m.gltf", points(30_000_000))
        self.write("old.gltf", points(3))
        versions = [word for name in ("old.gltf", "m.gltf") for word in (name, "0" * 40, "100644")]
        result = self.run_here("diff", "--git-driver", "m.gltf", *versions)
        self.assertIn('"model_mib" has its default', result.stdout + result.stderr)

    def test_export_takes_the_widest_image(self):
        self.set_limits(image_side=65536)
        document = model({"mesh": 0})
        document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = zeros(document, 3, "VEC2")
        document["materials"][0]["emissiveTexture"] = {"index": 0}
        self.write("m.gltf", {**document, "textures": [{"source": 0}], "images": [{"uri": "a.png"}]})
        self.write("a.png", black_png(65536, 1))
        self.write("main.scene.json", placing("m.gltf"))
        self.bake()
        self.kiln("export", "out", "-o", "a.glb")
        self.assertIn(b"IHDR" + struct.pack(">II", 65536, 1), (self.folder / "a.glb").read_bytes())


class Ceilings(LimitsTest):
    def test_the_deepest_json_can_be_formatted_compared_and_merged(self):
        depth = documented_limits()["json_nesting"][1]
        self.set_limits(json_nesting=depth)
        for opening, closing in (('{"a": ', "}"), ("[", "]")):
            for name, x, y in (("base", 0, 0), ("ours", 1, 0), ("theirs", 0, 1)):
                value = opening * (depth - 2) + json.dumps({"x": x, "y": y}) + closing * (depth - 2)
                self.write(f"{name}.blob.json", f'{{"kiln": 1, "value": {value}}}')
            files = [f"project/{name}.blob.json" for name in ("base", "ours", "theirs")]
            self.kiln("diff", *files[:2], status=1)
            self.kiln("merge", *files, "--ours")
            self.kiln("fmt", files[1])
            self.assertRegex((self.folder / files[1]).read_text(), r'"x": 1,\s+"y": ')

        for x in (0, 1):
            inner = '{"a": ' * depth + str(x) + "}" * depth
            self.write(f"m{x}.gltf", with_nesting(model({"extras": {"a": "DEEP", "b": inner}}), depth - 4))
        self.kiln("diff", "project/m0.gltf", "project/m1.gltf", status=1)

    def test_the_deepest_json_in_the_deepest_prefab_fits_the_stack(self):
        limits = {key: highest for key, (_, highest) in documented_limits().items()}
        self.set_limits(**limits)
        depth = limits["json_nesting"]
        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), depth - 4))
        self.write_chain(limits["prefab_nesting"], placing("m.gltf"))
        # Workers have 8 MiB. With half of that for the first thread, it does not matter which takes the work.
        half = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_STACK, (4 << 20, 4 << 20))}
        for arguments, options in ((["-j", 1], {} if IS_SANITIZED else half), (["-j", 4, "--no-cache"], {})):
            self.bake(*arguments, **options)

        self.write("m.gltf", with_nesting(model({"extras": {"a": "DEEP"}}), depth))
        self.assertIn(f'limit of {depth}; "json_nesting" cannot be raised further', self.errors()[0]["message"])

    def test_the_longest_chain_of_schemas_fits_the_stack(self):
        _, count = documented_limits()["schema_files"]
        self.write("main.scene.json", named("a"))
        self.write("game.fbs", 'include "s2.fbs";')
        for number in range(2, count + 1):
            self.write(f"s{number}.fbs", f'include "s{min(number + 1, count)}.fbs"; include "s2.fbs";')
        self.assert_refused("schema_files", 1024, "s1024.fbs")
        self.set_limits(schema_files=count)
        self.bake()

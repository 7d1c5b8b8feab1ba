"""A hierarchy has no limit on its depth."""

import json

from gltf_models import model
from limited_project import LimitsTest, capped, placing
from support import scene


class DeepHierarchy(LimitsTest):
    DEPTH = 100_000

    def chain(self):
        """Each is one metre from its parent, which comes later in the file."""
        step = {"components": {"Transform": {"position": [1, 0, 0]}}}
        return {f"n{n}": {"parent": f"n{n + 1}", **step} for n in range(self.DEPTH)} | {f"n{self.DEPTH}": {}}

    def assert_bakes(self, leaf):
        self.bake("--no-cache", **capped())
        lines = self.kiln("dump", "out", **capped()).stdout.splitlines()
        self.assertEqual([json.loads(line)["position"] for line in lines if line.startswith(f'{{"id": "{leaf}"')],
                         [[self.DEPTH, 0, 0]])

    def test_in_a_scene_with_every_command(self):
        self.write("main.scene.json", scene(self.chain()))
        self.assert_bakes("n0")
        for command in (["check", "project", "--no-cache"], ["trace", "project/main.scene.json", "n0"],
                        ["run", "out", "--frames", 2], ["export", "out", "-o", "a.glb"], ["inspect", "out"],
                        ["inspect", "out", "--worksheet", "--frames", 1], ["verify", "out"]):
            self.kiln(*command, **capped())

    def test_in_a_prefab(self):
        self.write("p.prefab.json", scene(self.chain()))
        self.write("main.scene.json", placing("p.prefab.json"))
        self.assert_bakes("e0/n0")

    def test_across_layers(self):
        entities = list(self.chain().items())
        for number in range(7):
            self.write(f"{number}.layer.json", scene(dict(entities[number::7])))
        self.write("main.scene.json", scene({}, include=["*.layer.json"]))
        self.assert_bakes("n0")

    def test_as_a_models_nodes(self):
        nodes = [{"name": f"n{n}", "translation": [1, 0, 0], "children": [n - 1] if n else []}
                 for n in range(self.DEPTH)]
        self.write("m.gltf", model(*nodes, {"name": "top", "children": [self.DEPTH - 1]}))
        self.write("main.scene.json", placing("m.gltf"))
        self.assert_bakes("e0/n0")

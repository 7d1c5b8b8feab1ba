"""A level of over 100,000 pieces of a real kit, baked and run for ten seconds."""

import json
import math
import shutil

from support import CORPUS, KilnTest, needs_corpus, scene

SIDE = 320  # pieces along each edge
SPACING = 4
CELL_SIZE = 64
LAYERS = 8
SECONDS = 10
TURN_RATE = 0.2


class Level:
    """The layers of the level, and where each entity belongs after SECONDS."""

    def __init__(self, kit):
        self.layers = [{} for _ in range(LAYERS)]
        self.expected = {}
        self.models = sorted(kit.items())
        for number in range(SIDE * SIDE):
            self.add_piece(number)

    def add_piece(self, number):
        id = f"piece{number}"
        x, z = (SPACING * (step - SIDE // 2) + 1 for step in divmod(number, SIDE))
        section = f"{x // CELL_SIZE},{z // CELL_SIZE}"
        model, nodes = self.models[number % len(self.models)]
        piece = {"from": model, "components": {"Transform": {"position": [x, 0, z]}}}
        self.layers[number % LAYERS][id] = piece

        angle = 0
        if number % 10 == 0:
            piece["components"]["Velocity"] = {"linear": [0, 0.5, -1.875], "angular": [0, TURN_RATE, 0]}
            origin, angle = (x, 0.5 * SECONDS, z - 1.875 * SECONDS), TURN_RATE * SECONDS
        else:
            piece["static"] = number % 3 != 0
            origin = (x, 0, z)

        offsets = {id: (0, 0, 0)}
        # Each model has one untransformed root, which the instance is.
        offsets |= {f"{id}/{node['path'].rsplit('/', 1)[-1]}": node["translation"] for node in nodes[1:]}
        if number % 25 == 0:
            rider = {"from": "kit/chest.glb#chest_lid", "parent": id,
                     "components": {"Transform": {"position": [1, 2, 0]}}}
            self.layers[(number + 1) % LAYERS][f"rider{number}"] = rider
            offsets[f"rider{number}"] = (1, 2, 0)

        cos, sin = math.cos(angle), math.sin(angle)
        for each, (dx, dy, dz) in offsets.items():
            position = [origin[0] + dx * cos + dz * sin, origin[1] + dy, origin[2] - dx * sin + dz * cos]
            self.expected[each] = (section, position)


@needs_corpus
class LargeLevel(KilnTest):
    def test_bakes_and_runs_600_frames(self):
        folder = "kits/kaykit-dungeon/"
        shutil.copytree(CORPUS / folder, self.project / "kit")
        level = Level({path.replace(folder, "kit/"): facts["scene"]["nodes"]
                       for path, facts in json.loads((CORPUS / "expected.json").read_text()).items()
                       if path.startswith(folder)})
        self.write("kiln.json", {"kiln": 1})
        self.write("level.scene.json", scene({}, cell_size=CELL_SIZE, include=["layers/*.layer.json"]))
        for index, entities in enumerate(level.layers):
            self.write(f"layers/{index}.layer.json", scene(entities))

        self.bake("--strict")
        self.kiln("verify", "out")
        with open(self.folder / "dump.jsonl", "w+") as dump:
            self.kiln("run", "out", "--frames", 600, "--dt", SECONDS / 600, "--dump", stdout=dump)
            dump.seek(0)
            found = {entity["id"]: (entity["section"], entity["position"]) for entity in map(json.loads, dump)}

        self.assertEqual(sorted(found.keys() ^ level.expected.keys())[:10], [])
        for id, (section, position) in level.expected.items():
            self.assertEqual(found[id][0], section, id)
            self.assert_near(found[id][1], position, 1e-3, id)

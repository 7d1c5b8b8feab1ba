"""Real glTF files, against values that an independent program worked out."""

import json
import re
from collections import Counter

from support import CORPUS, KilnTest, needs_corpus

COMPRESSIONS = {"KHR_draco_mesh_compression", "EXT_meshopt_compression"}

# The expected values have six significant digits. This is relative to the largest coordinate in the file.
TOLERANCE = 2e-5


def plain_names(nodes):
    """The name of each node, by index, where it is certain to be that node's id."""
    names = {node["index"]: node["path"].rsplit("/", 1)[-1] for node in nodes}
    uses = Counter(names.values())
    paths = {node["path"] for node in nodes}
    # A name that holds a slash shows as a path whose parent does not exist.
    whole = {node["index"] for node in nodes if "/" not in node["path"] or node["path"].rsplit("/", 1)[0] in paths}
    return {index: name for index, name in names.items()
            if index in whole and uses[name] == 1 and re.fullmatch(r"\w[\w .-]*\w", name)}


@needs_corpus
class Corpus(KilnTest):
    def assert_nodes(self, entities, nodes):
        self.assertEqual(len(entities), len(nodes))
        tolerance = TOLERANCE * max((abs(value) for node in nodes for value in node["translation"]), default=0) + 1e-9
        positions = {id: entity["position"] for id, entity in entities.items()}
        names = plain_names(nodes)
        for node in nodes:
            if name := names.get(node["index"]):
                self.assert_near(positions.pop(name), node["translation"], tolerance, name)
        for node in nodes:
            if node["index"] not in names:
                id = min(positions, key=lambda id: max(abs(a - b) for a, b in zip(positions[id], node["translation"])))
                self.assert_near(positions.pop(id), node["translation"], tolerance, node["path"])

    def test_every_uncompressed_file_has_its_nodes_in_place(self):
        expected = json.loads((CORPUS / "expected.json").read_text())
        models = {path: facts["scene"]["nodes"] for path, facts in expected.items()
                  if not facts["unknownRequired"] and not COMPRESSIONS & set(facts["extensionsRequired"])}
        self.assertGreater(len(models), 300)
        self.kiln("bake", *models, "--root", ".", "-o", self.out, cwd=CORPUS)
        self.kiln("verify", "out")
        for path, nodes in models.items():
            with self.subTest(path):
                self.assert_nodes(self.dump("--scene", path), nodes)

    def test_an_unknown_required_extension_is_refused_by_name(self):
        result = self.kiln("bake", CORPUS / "samples/unknown-extension", "-o", "out", status=1)
        self.assertRegex(result.stderr, r"ACMEBox\.gltf.*error: .*ACME_gizmo")
        self.assertFalse(self.out.exists())

    def test_the_dungeon_kit_stores_its_image_once(self):
        self.kiln("bake", CORPUS / "kits/kaykit-dungeon", "-o", "out")
        found = self.inspect()
        self.assertEqual(found["totals"]["scenes"], 203)
        [images] = [use for use in found["asset_types"] if use["type"] == "kiln.Image"]
        self.assertEqual(images["files"], 1)
        self.assertEqual(sum(b"\x89PNG\r\n" in path.read_bytes() for path in self.out.glob("blobs/*")), 1)

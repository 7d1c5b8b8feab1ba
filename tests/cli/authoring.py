"""A project with a small schema and a gate, for tests of what authoring files mean."""

import json

from gltf_models import gate
from support import KilnTest, scene

SCHEMA = """
include "kiln.fbs";
namespace game;
enum Side : ubyte { Ally, Neutral, Enemy }
table Health (component, enableable) { hp: float = 100 (min: "0"); armor: int; }
table Team (component, shared) { side: Side = Neutral; }
table Spawn (component) {}
table Waypoint (component, buffer) { position: kiln.Vec3; }
table Lever (component) { opens: kiln.Entity; alerts: kiln.Link; sound: kiln.Name; }
table Uses (component) { file: kiln.Asset; }
table Body (component, requires: "Health") { mass: float = 2; }
"""


def at(x, y=0, z=0, **components):
    """An entity at a position, with more components."""
    return {"components": {"Transform": {"position": [x, y, z]}, **components}}


class AuthoringTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"]})
        self.write("game.fbs", SCHEMA)
        self.write("gate.gltf", gate())

    def write_scene(self, entities, name="main.scene.json", **settings):
        """Writes each entity on a line of its own, the first on line 2."""
        head = json.dumps(scene({}, **settings))[:-2]
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entities.items())
        self.write(name, f"{head}\n{lines}\n}}}}\n")

    def baked(self, entities, **settings):
        """The entities of a scene that bakes without a warning."""
        self.write_scene(entities, **settings)
        self.bake("--strict")
        return self.dump("--scene", "main.scene.json")

    def diagnostics(self, *arguments, status=1):
        """Those of a bake, each as "file:line: severity: message"."""
        report = json.loads(self.bake("--json", *arguments, status=status).stdout)
        return [f"{d['file']}:{d['line']}: {d['severity']}: {d['message']}" for d in report["diagnostics"]]

    def errors(self, entities, **settings):
        self.write_scene(entities, **settings)
        return self.diagnostics()

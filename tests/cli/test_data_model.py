"""Every kind of component through bake, load and dump; and the trace of a frame."""

import json

from support import KilnTest, parse_dump, scene

SCHEMA = """include "kiln.fbs";
namespace game;
struct Range { low: short; high: double; }
table Health (component, enableable) { hp: float = 100; }
table Soldier (component) {}
table Team (component, shared) { side: int; }
table Path (component, buffer, enableable) { to: kiln.Entity; }
table Voice (component, cleanup) { channel: uint; }
table Particle (component, soa, enableable) {
  kind: ubyte; size: double = 1; velocity: kiln.Vec3; life: Range; owner: kiln.Entity; label: string (capacity: 6);
}
"""


def particle(number):
    return {"kind": number % 256, "size": number + 0.5, "velocity": [number, 0, -1],
            "life": {"low": -number, "high": 2}, "owner": f"e{number // 2}", "label": f"p{number}"}


class Kinds(KilnTest):
    def baked(self, entities, schema=SCHEMA):
        self.write("game.fbs", schema)
        self.write("a.scene.json", scene(entities))
        self.bake("--strict")
        self.kiln("verify", "out")
        return self.dump()

    def test_many_tags_in_chunks_of_one_row(self):
        """Its section has to be padded, to have a byte for each component of each chunk."""
        tags = [f"Tag{number}" for number in range(200)]
        entities = self.baked({f"e{side}": {"components": {"Team": {"side": side}, **dict.fromkeys(tags, {})}}
                               for side in range(300)},
                              SCHEMA + "".join(f"table {tag} (component) {{}}" for tag in tags))
        self.assertEqual(entities["e299"]["components"], {"Team": {"side": 299}, **dict.fromkeys(tags, {})})

    def test_every_kind_on_one_entity_survives_bake_and_frames(self):
        components = {"Health": {"hp": 5, "$enabled": False}, "Soldier": {}, "Team": {"side": 2},
                      "Path": [{"to": "e0"}, {"to": None}], "Voice": {"channel": 3}, "Particle": particle(1),
                      "LinkedTo": {"entity": "e0"}}
        entities = self.baked({"e0": {}, "e1": {"components": components}})
        self.assertEqual(entities["e1"], {"id": "e1", "section": "global", "components": components})
        self.assertEqual(parse_dump(self.kiln("run", "out", "--frames", 3, "--dump").stdout), entities)

    def test_each_entity_keeps_its_own_values_across_chunks(self):
        def components(number):
            off = {"$enabled": False} if number % 7 == 0 else {}
            return {"Particle": {**particle(number), **off}, "Team": {"side": number // 4500},
                    "Path": [{"to": f"e{number}"}] * (number % 3)}

        entities = self.baked({f"e{number}": {"components": components(number)} for number in range(5000)})
        for number in range(5000):
            self.assertEqual(entities[f"e{number}"]["components"], components(number))

    def test_the_soa_attribute_changes_no_value(self):
        crowd = {f"e{number}": {"components": {"Particle": particle(number)}} for number in range(70)}
        crowd["defaults"] = {"components": {"Particle": {}}}
        apart = self.baked(crowd)
        self.assertEqual(apart["defaults"]["components"]["Particle"]["size"], 1)
        self.assertEqual(apart, self.baked(crowd, SCHEMA.replace("soa, ", "")))

    def test_a_disabled_buffer_keeps_its_elements(self):
        path = {"$elements": [{"to": "e"}], "$enabled": False}
        self.assertEqual(self.baked({"e": {"components": {"Path": path}}})["e"]["components"], {"Path": path})

    def test_a_disabled_entity_is_shown_but_does_not_move(self):
        moving = {"components": {"Velocity": {"linear": [1, 0, 0]}}}
        self.baked({"on": moving, "off": {"enabled": False, **moving}, "rider": {"parent": "off"}})
        entities = parse_dump(self.kiln("run", "out", "--frames", 2, "--dt", 1, "--dump").stdout)
        self.assertEqual({id: (entity.get("enabled"), entity["position"][0]) for id, entity in entities.items()},
                         {"on": (None, 2), "off": (False, 0), "rider": (False, 0)})

    def test_a_static_child_is_linked_to_its_parent(self):
        entities = self.baked({"hill": {"static": True}, "mill": {"parent": "hill"},
                               "lift": {"parent": "mill", "static": False}})
        ties = {id: {name: value["entity"] for name, value in entity["components"].items() if "entity" in value}
                for id, entity in entities.items()}
        self.assertEqual(ties, {"hill": {}, "mill": {"LinkedTo": "hill"}, "lift": {"Parent": "mill"}})

    def test_destroyed_cannot_be_authored(self):
        self.write("a.scene.json", scene({"e": {"components": {"Destroyed": {}}}}))
        self.assertIn("only the runtime adds it", self.bake(status=1).stderr)


class FrameTrace(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene.json", scene({"ball": {"components": {"Velocity": {"linear": [1, 0, 0]}}}}))
        self.bake()

    def spans(self, *arguments):
        self.kiln("run", "out", "--trace", "frame.json", *arguments)
        events = json.loads((self.folder / "frame.json").read_text())["traceEvents"]
        return [event for event in events if event["ph"] == "X"]

    def test_it_has_the_systems_of_the_last_frame_in_their_order(self):
        spans = self.spans("--frames", 5, "-j", 2)
        for span in spans:
            self.assertIsInstance(span["pid"], int)
            self.assertIsInstance(span["tid"], int)
            self.assertGreaterEqual(span["ts"], 0)
            self.assertGreaterEqual(span["dur"], 0)
        [motion] = [span for span in spans if span["name"] == "motion"]
        [transforms] = [span for span in spans if span["name"] == "transforms"]
        self.assertLessEqual(motion["ts"], transforms["ts"])

    def test_no_frames_give_an_empty_one(self):
        self.assertEqual(self.spans("--frames", 0), [])

    def test_a_file_that_cannot_be_written_is_an_error(self):
        (self.folder / "taken").mkdir()
        self.assertIn("cannot write taken", self.kiln("run", "out", "--trace", "taken", status=1).stderr)

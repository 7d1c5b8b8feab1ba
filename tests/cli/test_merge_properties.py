"""Seeded trials of kiln merge, against a model in which a scene is a dictionary."""

import copy
import json
import os
import random
import re
import subprocess

from merging import SCHEMA, MergeTest, canonical
from support import scene

WILD_TRIALS = int(os.environ.get("KILN_MERGE_TRIALS", 150))
HUT = {"kiln": 1, "entities": {"Door": {"from": "door.prefab.json"}, "Roof": {}}}


def components_of(entity):
    return entity.setdefault("components", {})


def separate_edit(rng, name):
    """A function that changes only that entity, or adds one beside it."""
    number = rng.randrange(1000, 2000)
    return rng.choice([
        lambda entities: components_of(entities[name])["Health"].update(hp=number),
        lambda entities: components_of(entities[name])["Transform"].update(position=[number, 0, 1]),
        lambda entities: components_of(entities[name]).update(Lever={"sound": f"s{number}"}),
        lambda entities: components_of(entities[name]).pop("Transform"),
        lambda entities: entities.update({f"{name}_{number}": {"components": {"Health": {"hp": number}}}}),
        lambda entities: entities.pop(name),
    ])


class SeparateEdits(MergeTest):
    def test_they_always_merge_and_equal_applying_both(self):
        def with_edits(edits):
            entities = {f"e{n:03}": {"components": {"Health": {"hp": n}, "Transform": {"position": [n, 0, 0]}}}
                        for n in range(500)}
            for edit in edits:
                edit(entities)
            return canonical(scene(entities))

        base = with_edits([])
        merged_by_git = 0
        for seed in range(300):
            rng = random.Random(seed)
            edits = [separate_edit(rng, f"e{n:03}") for n in rng.sample(range(500), 20)]
            merged = self.merge(base, with_edits(edits[:10]), with_edits(edits[10:]))
            self.assertEqual(merged.text, with_edits(edits), f"seed {seed}")
            git = subprocess.run(["git", "merge-file", "-p", "ours", "base", "theirs"], cwd=self.project,
                                 capture_output=True, encoding="utf-8")
            merged_by_git += git.stdout == merged.text
        print(f"git merge-file managed {merged_by_git} of 300")
        self.assertIn(merged_by_git, range(200, 300), "the trials should be ones that lines mostly, not always, merge")


class Designer:
    """Makes edits of every kind to a small scene, so that two designers often collide. Some leave it invalid."""

    def __init__(self, rng, document):
        self.rng = rng
        self.entities = document["entities"]

    def edit(self, count):
        edits = [self.set_field, self.set_field, self.drop_part, self.add, self.add, self.delete, self.reparent,
                 self.refer, self.override, self.set_static, self.move, self.edit_buffer, self.edit_buffer, self.rename]
        for _ in range(count):
            name = self.rng.choice(sorted(self.entities))
            self.rng.choice(edits)(name, self.entities[name])

    def target(self):
        name = self.rng.choice(sorted(self.entities))
        return name + self.rng.choice(["", "/Door", "/Door/Knob"]) if "from" in self.entities[name] else name

    def set_field(self, name, entity):
        components_of(entity).setdefault("Health", {})[self.rng.choice(["hp", "armor"])] = self.rng.randrange(3)

    def drop_part(self, name, entity):
        part = self.rng.choice([entity, entity.get("components", {}), entity.get("overrides", {})])
        part.pop(self.rng.choice(sorted(part.keys() - {"renamed_from"}) or [""]), None)

    def add(self, name, entity):
        new = self.rng.choice([{}, {"parent": self.target()}, {"from": "hut.prefab.json"}])
        self.entities.setdefault(f"n{self.rng.randrange(8)}", new)

    def mentions(self):
        for entity in self.entities.values():
            yield entity, "parent"
            yield entity.get("components", {}).get("Lever", {}), "opens"

    def delete(self, name, entity):
        if len(self.entities) > 2:
            del self.entities[name]
            for holder, key in self.mentions():
                if holder.get(key, "").split("/")[0] == name:
                    del holder[key]

    def rename(self, name, entity):
        new = f"{name}{self.rng.randrange(2)}"
        if name.startswith("e") and "renamed_from" not in entity:
            self.entities[new] = {**self.entities.pop(name), "renamed_from": [name]}
            for holder, key in self.mentions():
                if holder.get(key, "").split("/")[0] == name:
                    holder[key] = new + holder[key][len(name):]

    def reparent(self, name, entity):
        entity.update(self.rng.choice([{"section": "cellar"}] + [{"parent": self.target()}] * 5))

    def refer(self, name, entity):
        components_of(entity)["Lever"] = {"opens": self.target()}

    def override(self, name, entity):
        if "from" in entity:
            value = self.rng.choice([None, {"Health": {"hp": self.rng.randrange(3)}}, {"$static": True}])
            entity.setdefault("overrides", {})[self.rng.choice(["Door", "Door/Knob", "Roof"])] = value

    def set_static(self, name, entity):
        entity["static"] = self.rng.random() < 0.7

    def move(self, name, entity):
        components_of(entity).update(self.rng.choice([{"Velocity": {}}, {"Transform": {"euler": [0, 90, 0]}},
                                                      {"Transform": {"rotation": [0, 1, 0, 0]}}]))

    def edit_buffer(self, name, entity):
        buffer = components_of(self.entities[min(self.entities)]).setdefault("Waypoint", [])
        start = self.rng.randrange(len(buffer) + 1)
        new = [{"wait": self.rng.randrange(10**6)} for _ in range(self.rng.randrange(3))]
        buffer[start:start + self.rng.randrange(3)] = new


def facts(document):
    """Every value by its path, with renamed entities under their first ids. A buffer's elements are unique."""
    first_ids = {name: entity["renamed_from"][0] for name, entity in document["entities"].items()
                 if "renamed_from" in entity}
    found = {}

    def walk(value, path):
        if isinstance(value, dict):
            if path[-1] not in ("components", "overrides") and path[-2:-1] != ("overrides",):
                found[path] = "present"
            for key, inner in value.items():
                walk(inner, path + (key,))
        elif path[-1] == "Waypoint":
            found.update({path + (element["wait"],): "present" for element in value})
        elif path[-1] in ("parent", "opens"):
            outer, slash, inner = value.partition("/")
            found[path] = first_ids.get(outer, outer) + slash + inner
        else:
            found[path] = json.dumps(value)

    for name, entity in document["entities"].items():
        walk(entity, (first_ids.get(name, name),))
    return found


class WildEdits(MergeTest):
    def invalid_among(self, documents):
        """The errors of each one that `kiln check` refuses, by its key."""
        self.project = self.folder / f"checked{len(list(self.folder.iterdir()))}"
        self.write("game.fbs", SCHEMA)
        self.write("door.prefab.json", {"kiln": 1, "entities": {"Knob": {}}})
        self.write("hut.prefab.json", HUT)
        self.write("invalid.scene.json", scene({"a": {"parent": "b"}}))
        for key, document in documents.items():
            self.write(f"{key}.scene.json", document)
        report = json.loads(self.kiln("check", self.project, "--json", "--no-cache", status=1).stdout)
        errors = {one["file"].split(".")[0]: one["message"] for one in report["diagnostics"]
                  if one["severity"] == "error"}
        del errors["invalid"]
        return errors

    def valid_trials(self):
        trials = {}
        for seed in range(3 * WILD_TRIALS):
            rng = random.Random(seed)
            base = scene({f"e{letter}": {"from": "hut.prefab.json"} if letter in "bd" else {} for letter in "abcde"})
            base["entities"]["ea"]["components"] = {"Waypoint": [{"wait": -n} for n in range(1, 6)]}
            for edit in ("refer", "reparent", "set_field", "override"):
                name = rng.choice(sorted(base["entities"]))
                getattr(Designer(rng, base), edit)(name, base["entities"][name])
            trials[seed] = [base, copy.deepcopy(base), copy.deepcopy(base)]
            for side in trials[seed][1:]:
                Designer(rng, side).edit(rng.randint(1, 5))
        invalid = self.invalid_among({f"{seed}_{n}": trial[n] for seed, trial in trials.items() for n in range(3)})
        valid = [seed for seed in trials if not any(f"{seed}_{n}" in invalid for n in range(3))]
        self.assertGreaterEqual(len(valid), WILD_TRIALS)
        return {seed: trials[seed] for seed in valid[:WILD_TRIALS]}

    def test_results_are_valid_symmetric_and_lose_nothing(self):
        results = {}
        clean = 0
        for seed, trial in self.valid_trials().items():
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                layouts = [canonical, json.dumps, lambda document: json.dumps(document, indent=1)]
                base, ours, theirs = (rng.choice(layouts if seed % 2 else layouts[:1])(version) for version in trial)
                merged, swapped = self.merge(base, ours, theirs), self.merge(base, theirs, ours)
                clean += not merged.hunks
                for _ in merged.hunks * 2:
                    self.assertEqual(json.loads(merged.keep(lambda: rng.randrange(2)))["kiln"], 1)
                for side in (0, 1):
                    self.assertEqual(merged.keep(lambda: side), swapped.keep(lambda: 1 - side))
                    self.check_facts(facts(trial[0]), facts(trial[1 + side]), facts(trial[2 - side]),
                                     facts(merged.side(side)), merged)
                    if not any("if that is a reference" in message for message in merged.messages):
                        results[f"{seed}_{side}"] = merged.side(side)
        self.assertEqual(self.invalid_among(results), {})
        self.assertTrue(0.2 < clean / WILD_TRIALS < 0.9, clean)

    def check_facts(self, base, winner, loser, result, merged):
        for path in base.keys() | winner.keys() | loser.keys() | result.keys():
            expected = [winner.get(path)]
            if winner.get(path) == base.get(path):
                expected = [loser.get(path)] + (expected if merged.hunks else [])
            if path[-1] == "opens" and any("renames" in message for message in merged.messages):
                continue
            self.assertIn(result.get(path), expected, f"{path}\n{merged.text}")


class WildComments(MergeTest):
    @staticmethod
    def with_comments(rng, text, labels):
        for label in labels:
            gaps = [match.end() for match in re.finditer(r'/\*.*?\*/|//.*\n|"[^"]*"|[-\d.]+|\w+|\S', text)]
            at = rng.choice(gaps)
            text = text[:at] + rng.choice([f"/* {label} */", f" // {label}\n", f"\n// {label}\n"]) + text[at:]
        return text

    def test_a_new_comment_in_any_place_is_kept(self):
        for seed in range(WILD_TRIALS):
            rng = random.Random(seed)
            base = scene({name: {"components": {"Health": {"hp": 1}, "Waypoint": [{"wait": 1}, {"wait": 2}]}}
                          for name in ("ea", "eb", "ec")})
            sides = []
            for label in ("mine", "yours"):
                side = copy.deepcopy(base)
                Designer(rng, side).edit(2)
                sides.append(self.with_comments(rng, canonical(side), [f"{label}{n}" for n in range(3)]))
            merged = self.merge(base, *sides)
            for side, label in enumerate(("mine", "yours")):
                kept = re.findall(label + r"(\d)", merged.keep(lambda: side))
                self.assertEqual(sorted(kept), ["0", "1", "2"], f"seed {seed}\n{merged.text}")
            mixed = re.sub(r"/\*.*?\*/|//.*", "", merged.keep(lambda: rng.randrange(2)))
            self.assertEqual(json.loads(mixed)["kiln"], 1)

"""kiln merge: what merges, what conflicts, and the "Version control" cases."""

import copy

from merging import MergeTest, canonical
from support import scene


def entity(parent=None, **components):
    return {**({"parent": parent} if parent else {}), **({"components": components} if components else {})}


def one(**components):
    return scene({"a": entity(**components)})


def path(*xs):
    return one(Waypoint=[x if isinstance(x, dict) else {"position": [x, 0, 0]} for x in xs])


def edited(base, **entities):
    """None deletes one."""
    result = copy.deepcopy(base)
    result["entities"] = {key: value for key, value in {**base["entities"], **entities}.items() if value is not None}
    return result


class Cases(MergeTest):
    def test_both_add_a_child_to_one_parent(self):
        base = scene({"cart": {}})
        left, right = entity("cart", Health={}), entity("cart")
        merged = self.clean(base, edited(base, left=left), edited(base, right=right))
        self.assertEqual(merged.text, canonical(edited(base, left=left, right=right)))

    def test_two_fields_of_one_component(self):
        merged = self.clean(one(Health={"hp": 1, "armor": 1}), one(Health={"hp": 2, "armor": 1}),
                            one(Health={"hp": 1, "armor": 3}))
        self.assertEqual(merged.text, canonical(one(Health={"hp": 2, "armor": 3})))

    def test_a_deleted_door_and_a_new_lever(self):
        base = scene({"door": entity(Health={}), "floor": {}, "wall": {}})
        theirs = edited(base, lever=entity(Lever={"opens": "door", "sound": "click"}))
        merged = self.conflict(base, edited(base, door=None), theirs,
                               'ours deletes "door", but theirs refers to it in "Lever.opens" of "lever"')
        self.assertEqual(merged.side(0), edited(base, door=None, lever=entity(Lever={"sound": "click"})))
        self.assertEqual(merged.side(1), theirs)

    def test_each_under_the_other(self):
        base = scene({"a": {}, "b": {}})
        ours, theirs = edited(base, a=entity("b")), edited(base, b=entity("a"))
        merged = self.conflict(base, ours, theirs,
                               'together, the two sides would make a cycle of parents: "a" under "b" under "a"')
        self.assertEqual((merged.side(0), merged.side(1)), (ours, theirs))

    def test_two_elements_of_one_quaternion(self):
        self.conflict(one(Transform={"rotation": [0, 0, 0, 1]}), one(Transform={"rotation": [1, 0, 0, 1]}),
                      one(Transform={"rotation": [0, 1, 0, 1]}),
                      'ours sets Transform.rotation of "a" to [1, 0, 0, 1], but theirs to [0, 1, 0, 1]; '
                      'it was [0, 0, 0, 1]')


class Fields(MergeTest):
    def test_markers_surround_one_line_and_other_edits_are_kept(self):
        def orc(hp, armor, wait):
            return one(Health={"hp": hp, "armor": armor}, Lever={}, Waypoint=[{"wait": wait}])

        merged = self.conflict(orc(1, 1, 1), orc(2, 1, 5), orc(3, 7, 1),
                               'ours sets Health.hp of "a" to 2, but theirs to 3; it was 1')
        self.assertEqual(merged.hunks, [('        "Health": {"hp": 2, "armor": 7},\n',
                                         '        "Health": {"hp": 3, "armor": 7},\n')])
        self.assertEqual(merged.side(1), orc(3, 7, 5))

    def test_one_value_spelt_in_two_ways(self):
        merged = self.clean(one(Health={"hp": 1}), one(Health={"hp": 30.0}), one(Health={"hp": "3e1"}))
        self.assertEqual(float(merged.json["entities"]["a"]["components"]["Health"]["hp"]), 30)
        self.assertEqual(self.clean(one(H={"x": 1}), one(H={"x": 1.0}), one(H={"x": 2})).json, one(H={"x": 2}))

    def test_large_integers_are_exact(self):
        self.conflict(one(H={"x": 0}), one(H={"x": 2**63}), one(H={"x": 2**63 + 1}),
                      f'ours sets H.x of "a" to {2**63}, but theirs to {2**63 + 1}; it was 0')

    def test_euler_and_rotation_are_one_field(self):
        self.conflict(one(Transform={}), one(Transform={"euler": [0, 90, 0]}),
                      one(Transform={"rotation": [1, 0, 0, 0]}),
                      'ours sets Transform.euler of "a" to [0, 90, 0], but theirs to "rotation": [1, 0, 0, 0]')

    def test_one_component_under_two_spellings(self):
        merged = self.clean(one(), one(health={"hp": 1}), one(**{"game.Health": {"armor": 2}}))
        self.assertEqual(merged.json, one(**{"game.Health": {"armor": 2, "hp": 1}}))

    def test_the_last_component_goes_while_another_comes(self):
        self.assertEqual(self.clean(one(A={}), one(), one(A={}, B={})).text, canonical(one(B={})))
        self.assertEqual(self.clean(one(A={}, B={}), one(A={}), one(B={})).json, scene({"a": {"components": {}}}))

    def test_a_removed_component_that_was_edited(self):
        self.conflict(one(A={"x": 1}), one(), one(A={"x": 2}), 'ours deletes A of "a", but theirs edits it')

    def test_prefabs_blobs_and_the_project_file(self):
        def prefab(hp, armor):
            return {"kiln": 1, "from": "m.glb", "overrides": {"Door": {"Health": {"hp": hp, "armor": armor}}}}

        self.assertEqual(self.clean(prefab(1, 1), prefab(2, 1), prefab(1, 3)).json, prefab(2, 3))
        blob = '{"kiln": 1, "type": "Loot", "value": {"names": [%s], "gold": %d}}'
        self.assertEqual(self.clean(blob % ('"a", "b"', 1), blob % ('"z", "a", "b"', 1), blob % ('"a"', 2)).text,
                         blob % ('"z", "a"', 2))
        project = '{"kiln": 1, "schemas": [%s]}'
        self.assertEqual(self.clean(project % '"a", "b"', project % '"b", "c"', project % '"a", "b", "d"').text,
                         project % '"b", "c", "d"')


class Entities(MergeTest):
    base = scene({"door": entity(Health={"hp": 1}), "wall": {}})

    def test_delete_against_edit(self):
        ours, theirs = edited(self.base, door=None), edited(self.base, door=entity(Health={"hp": 2}))
        merged = self.conflict(self.base, ours, theirs, 'ours deletes the entity "door", but theirs edits it')
        self.assertEqual((merged.side(0), merged.side(1)), (ours, theirs))

    def test_delete_against_a_long_chain_of_new_children(self):
        chain = {f"link{n}": entity(f"link{n - 1}" if n else "door") for n in range(100)}
        ours, theirs = edited(self.base, door=None), edited(self.base, **chain, rock={})
        merged = self.conflict(self.base, ours, theirs, 'ours deletes "door", but theirs puts "link0" under it')
        self.assertEqual((merged.side(0), merged.side(1)), (edited(ours, rock={}), theirs))

    def test_an_edit_to_the_head_of_a_long_deleted_route(self):
        route = {f"n{n}": entity(Lever={"opens": f"n{n + 1}"}) for n in range(200)}
        base = edited(self.base, **route, n200={})
        theirs = edited(base, n0=entity(Lever={"opens": "n1", "sound": "bell"}), wall={"static": True})
        merged = self.merge(base, self.base, theirs)
        self.assertEqual((merged.side(0), merged.side(1)), (edited(self.base, wall={"static": True}), theirs))

    def test_one_id_added_twice(self):
        first, second = (edited(self.base, x=entity(A={"n": n}, B={}, C={"n": n})) for n in (1, 2))
        self.assertEqual(self.clean(self.base, first, first).json, first)
        merged = self.conflict(self.base, first, second, 'both sides add the entity "x", and differently')
        self.assertEqual(merged.hunks, [('        "A": {"n": 1},\n', '        "A": {"n": 2},\n'),
                                        ('        "C": {"n": 1}\n', '        "C": {"n": 2}\n')])
        first, second = edited(self.base, x=entity(A={})), edited(self.base, x=entity(B={}))
        merged = self.conflict(self.base, first, second, 'both sides add the entity "x", and differently')
        self.assertEqual((merged.side(0), merged.side(1)), (first, second))

    def test_overrides(self):
        def gate(overrides=None, **more):
            return scene({"gate": {"from": "m.glb", **({"overrides": overrides} if overrides else {})}, **more})

        health = {"Health": {"hp": 5}}
        self.conflict(gate(), scene({}), gate({"Door": health}), 'ours deletes the entity "gate", but theirs edits it')
        self.conflict(gate(), gate({"Door": None}), gate({"Door": health}),
                      'ours removes "gate/Door", but theirs overrides it')
        self.conflict(gate(), gate({"Door": None}), gate({"Door/Knob": health}),
                      'ours removes "Door" from "gate", but theirs overrides "Door/Knob"')
        self.conflict(gate(), gate({"Door": None}), gate(sign=entity("gate/Door")),
                      'ours deletes "gate/Door", but theirs puts "sign" under it')
        self.conflict(gate(), scene({"gate": {}}), gate({"Door": health}),
                      'ours removes "from" of "gate", but theirs has "overrides" that need it')

    def test_a_prefab_that_loses_its_last_child(self):
        base = scene({"bell": {}})
        self.conflict(base, {"kiln": 1}, {**base, **entity(Lever={"opens": "bell"})},
                      'ours deletes "bell", but theirs refers to it in "Lever.opens" of the prefab\'s root')

    def test_static_against_motion(self):
        base = scene({"cart": {}, "wheel": entity("cart")})
        self.conflict(base, edited(base, cart={"static": True}), edited(base, wheel=entity("cart", Velocity={})),
                      'together, the two sides would make "wheel" static with Velocity')

    def test_static_inside_an_instance(self):
        def gate(**keys):
            return scene({"gate": {"from": "m.glb", **keys}})

        flag = entity("gate/Door/Pole", velocity={})
        self.conflict(gate(), gate(overrides={"Door": {"$static": True}}), edited(gate(), flag=flag),
                      'together, the two sides would make "flag" static with velocity')
        moving = {"Door": {"$static": False}}
        self.clean(gate(overrides=moving), gate(static=True, overrides=moving),
                   edited(gate(overrides=moving), flag=flag))

    def test_an_entity_that_moved_to_another_layer_may_be_referred_to(self):
        base = edited(self.base, knob=entity("door"))
        merged = self.clean(base, edited(base, door=None), edited(base, sign=entity("door")))
        self.assertEqual(merged.json, edited(base, door=None, sign=entity("door")))

    def test_both_add_the_file(self):
        self.assertEqual(self.clean("", scene({"a": {}}), scene({"b": {}})).text, canonical(scene({"a": {}, "b": {}})))


class Renames(MergeTest):
    base = scene({"door": entity(Health={"hp": 1}), "lever": entity(Lever={"opens": "door", "sound": "door"})})
    renamed = scene({"lever": entity(Lever={"opens": "portal", "sound": "door"}),
                     "portal": {"renamed_from": ["door"], **entity(Health={"hp": 1})}})

    def test_edits_and_new_references_follow(self):
        theirs = edited(self.base, door=entity(Health={"hp": 2}),
                        knob=entity("door", Lever={"opens": "door", "sound": "door"}))
        expected = edited(self.renamed, portal={"renamed_from": ["door"], **entity(Health={"hp": 2})},
                          knob=entity("portal", Lever={"opens": "portal", "sound": "door"}))
        self.assertEqual(self.clean(self.base, self.renamed, theirs).text, canonical(expected))

    def test_a_field_that_may_not_be_a_reference(self):
        merged = self.conflict(self.base, self.renamed, edited(self.base, alarm=entity(Alarm={"on": "door"})),
                               'ours renames "door" to "portal", and theirs has the old id in "Alarm.on" of "alarm"; '
                               'if that is a reference, keep ours')
        self.assertEqual(merged.hunks, [('        "Alarm": {"on": "portal"}\n', '        "Alarm": {"on": "door"}\n')])

    def test_against_a_deletion(self):
        self.conflict(scene({"door": {}}), scene({}), scene({"gate": {"renamed_from": ["door"]}}),
                      'ours deletes the entity "door", but theirs renames it to "gate"')

    def test_two_new_ids(self):
        base = scene({"door": {}})
        ours, theirs = (scene({name: {"renamed_from": ["door"]}}) for name in ("gate", "portal"))
        merged = self.conflict(base, ours, theirs, 'ours renames "door" to "gate", and theirs to "portal"')
        self.assertEqual((merged.side(0), merged.side(1)), (ours, theirs))

    def test_the_new_id_is_taken(self):
        theirs = edited(self.base, portal={})
        merged = self.merge(self.base, self.renamed, theirs)
        self.assertEqual(merged.messages[0], 'ours renames "door" to "portal", which theirs gives to another entity')
        self.assertEqual(merged.side(0), self.renamed)
        self.assertEqual(merged.side(1)["entities"].keys(), theirs["entities"].keys())


class Buffers(MergeTest):
    def test_edits_that_are_apart(self):
        self.assertEqual(self.clean(path(1, 2, 3, 4), path(0, 1, 2, 3, 4), path(1, 2, 4, 5)).text,
                         canonical(path(0, 1, 2, 4, 5)))
        self.assertEqual(self.clean(path(1, 2), path(7, 2), path(1, 8)).json, path(7, 8))
        self.assertEqual(self.clean(path(1, 1, 1), path(7, 1, 1), path(1, 1, 8)).json, path(7, 1, 8))

    def test_two_fields_of_one_element(self):
        waiting = {"position": [2, 0, 0], "wait": 3}
        self.assertEqual(self.clean(path(1, 2), path(1, 9), path(1, waiting)).json,
                         path(1, {"position": [9, 0, 0], "wait": 3}))

    def test_two_insertions_in_one_place(self):
        merged = self.conflict(path(1, 2), path(0, 1, 2, 3), path(1, 2, 4),
                               'both sides change the same part of Waypoint of "a"')
        self.assertEqual((merged.side(0), merged.side(1)), (path(0, 1, 2, 3), path(0, 1, 2, 4)))
        self.assertEqual(self.clean(path(1, 2), path(0, 1, 2, 3), path(1, 2, 3)).json, path(0, 1, 2, 3))

    def test_a_moved_element_that_was_deleted_or_edited(self):
        for theirs in (path(2, 3), path(9, 2, 3), path(2, 1, 3)):
            merged = self.merge(path(1, 2, 3), path(2, 3, 1), theirs)
            self.assertEqual(len(merged.hunks), 1, theirs)

    def test_a_contested_move_spares_the_other_edits(self):
        merged = self.merge(path(1, 2, 3, 4, 5, 6), path(2, 3, 1, 4, 5, 6), path(2, 3, 4, 5, 66))
        self.assertEqual((merged.side(0), merged.side(1)), (path(2, 3, 1, 4, 5, 66), path(2, 3, 4, 5, 66)))

    def test_an_edit_follows_the_element_that_its_fields_tell(self):
        def loot(*items):
            return one(Loot=[dict(zip(("name", "weight", "count"), item)) for item in items])

        base, theirs = loot(("rope", 1, 1), ("key", 1, 1)), loot(("rope", 1, 1), ("key", 1, 5))
        self.assertEqual(self.clean(base, loot(("key", 2, 1), ("gem", 1, 1)), theirs).json,
                         loot(("key", 2, 5), ("gem", 1, 1)))
        self.assertEqual(self.clean(base, loot(("rope", 1, 1), ("key", 2, 1), ("gem", 1, 1)), theirs).json,
                         loot(("rope", 1, 1), ("key", 2, 5), ("gem", 1, 1)))
        self.assertTrue(self.merge(base, loot(("key", 2, 1), ("rope", 2, 1)), loot(("key", 1, 1))).hunks)
        self.assertTrue(self.merge(base, loot(("axe", 1, 1), ("gem", 1, 1)), theirs).hunks)

    def test_a_reference_in_one_element(self):
        def route(target, wait, **more):
            return scene({"a": entity(Route=[{"to": target}, {"wait": wait}]), **more})

        merged = self.merge(route(None, 1, inn={}), route(None, 1), route("inn", 9, inn={}))
        self.assertEqual((merged.side(0), merged.side(1)), (route(None, 9), route("inn", 9, inn={})))

    def test_a_long_one(self):
        base = list(range(20000))
        ours = [-x if x % 100 == 10 else x for x in base]
        self.assertEqual(self.clean(path(*base), path(*ours), path(*(x for x in base if x % 100 != 60))).json,
                         path(*(x for x in ours if x < 0 or x % 100 != 60)))

"""What a model's cameras, lights, instances, scenes, variants, skins and clips become in a scene."""

from authoring import AuthoringTest, at
from gltf_models import add_accessor, add_clip, arm, model


class ModelParts(AuthoringTest):
    def place(self, document, part="", rule=None, **entity):
        """The components of each entity, when a model is placed as "a"."""
        self.write("m.gltf", document)
        rules = [{"match": "m.gltf", **(rule or {})}]
        self.write("kiln.json", {"kiln": 1, "bake": ["main.scene.json"], "import": rules})
        self.entities = self.baked({"a": {"from": "m.gltf" + part, **entity}})
        return {id: entity["components"] for id, entity in self.entities.items()}

    def shipped(self):
        return {use["type"] for use in self.inspect()["asset_types"]}


class Nodes(ModelParts):
    def test_cameras_and_lights_keep_their_numbers_and_their_lengths_are_scaled(self):
        document = model({"name": "Eye", "camera": 0}, {"name": "Map", "camera": 1},
                         {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}})
        document["cameras"] = [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                               {"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 3, "znear": 0, "zfar": 9}}]
        document["extensions"] = {"KHR_lights_punctual": {"lights": [
            {"type": "spot", "color": [1, 0.5, 0], "intensity": 7, "range": 4, "spot": {"outerConeAngle": 0.5}}]}}

        found = self.place(document, rule={"scale": 2})

        self.assertEqual(found["a/Eye"]["Camera"], {"projection": "Perspective", "yfov": 0.5, "aspect_ratio": 0,
                                                    "ymag": 1, "znear": 0.5, "zfar": 0})
        self.assertEqual(found["a/Map"]["Camera"], {"projection": "Orthographic", "yfov": 0.8, "aspect_ratio": 2,
                                                    "ymag": 6, "znear": 0, "zfar": 18})
        self.assertEqual(found["a/Lamp"]["Light"], {"type": "Spot", "color": [1, 0.5, 0], "intensity": 7, "range": 8,
                                                    "inner_cone_angle": 0, "outer_cone_angle": 0.5})

    def test_a_length_that_is_scaled_past_any_float_is_the_largest(self):
        document = model({"name": "Eye", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}, {})
        document["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 3e38}}]
        document["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 3e38}]}}

        eye = self.place(document, rule={"scale": 100})["a/Eye"]

        for length in (eye["Camera"]["zfar"], eye["Light"]["range"]):
            self.assertAlmostEqual(length / 2**128, 1, places=6)

    def test_a_new_mesh_that_the_kept_list_of_materials_does_not_fit_is_noticed(self):
        document = model({"name": "A", "mesh": 0}, {"name": "B"})
        document["materials"].append({"name": "Wood", "doubleSided": True})
        document["meshes"] = [{"name": name, "primitives": [
            {"attributes": {"POSITION": 0}, "material": index % 2, "mode": mode} for index in range(count)]}
            for name, count, mode in (("Two", 2, 4), ("Dots", 2, 0), ("Three", 3, 4))]

        def change(mesh, **more):
            return {"A": {"MeshInstance": {"mesh": f"m.gltf#mesh:{mesh}", **more}}}

        self.place(document, overrides=change("Dots"))
        self.place(document, overrides=change("Three", material="m.gltf#material:Wood"))
        self.write_scene({"a": {"from": "m.gltf", "overrides": change("Three")}})
        self.assertEqual(self.diagnostics(status=0), [
            "main.scene.json:2: warning: the materials are a list for another mesh: it has 2, and this mesh needs 3; "
            'set "material" too'])

    def test_gpu_instances_are_children_that_can_be_overridden(self):
        document = model({"name": "Grass", "mesh": 0, "translation": [0, 5, 0]}, {"name": "Grass[0]"})
        document["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {
            "TRANSLATION": add_accessor(document, [[1, 0, 0], [2, 0, 0], [3, 0, 0]]),
            "SCALE": add_accessor(document, [[1, 1, 1], [1, -1, 1], [1, 1, 1]])}}}

        found = self.place(document, overrides={"Grass[2]": None})

        drawn = {id: self.entities[id]["position"] for id in found if "MeshInstance" in found[id]}
        self.assertEqual(drawn, {"a/Grass[0]'": [1, 5, 0], "a/Grass[1]": [2, 5, 0]})
        self.assertEqual([id for id in found if "Mirrored" in found[id]], ["a/Grass[1]"])

    def test_another_scene_of_a_file_is_placed_by_its_name(self):
        document = model({"name": "Sun"}, {"name": "Moon", "translation": [0, 1, 0]}, {"name": "Hill"})
        document["scenes"] = [{"name": "Day", "nodes": [0, 2]}, {"name": "Night", "nodes": [2, 1]}]

        self.assertEqual(set(self.place(document)), {"a", "a/Sun", "a/Hill"})
        self.assertEqual(set(self.place(document, "#scene:Night")), {"a", "a/Moon", "a/Hill"})
        self.assertEqual(self.entities["a/Moon"]["position"], [0, 1, 0])
        [error] = self.errors({"a": {"from": "m.gltf#scene:Nihgt"}})
        self.assertIn('did you mean "scene:Night"', error)

    def test_a_variant_reaches_descendants_and_a_misspelt_one_is_noticed(self):
        document = model({"name": "Shoe", "children": [1]}, {"name": "Lace", "mesh": 0})
        document["materials"].append({"name": "Red"})
        document["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "summer"}]}}
        document["meshes"][0]["primitives"][0]["extensions"] = {
            "KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}

        lace = self.place(document, components={"MaterialVariant": {"name": "summer"}})["a/Lace"]

        self.assertEqual(lace["MaterialVariant"], {"name": "summer"})
        self.assertEqual(lace["MeshInstance"]["material"], "m.gltf#materials:Triangle")
        self.write_scene({"a": {"from": "m.gltf", "components": {"MaterialVariant": {"name": "sumer"}}}})
        self.assertEqual(self.diagnostics(status=0), [
            'main.scene.json:2: warning: the model of "a" has no variant "sumer"; did you mean "summer"?'])

    def test_a_mesh_brings_its_weights_and_bounds_to_any_entity(self):
        document = arm()
        document["meshes"][2]["weights"] = [0.5, 0]
        self.write("m.gltf", document)

        face = self.baked({"a": at(0, MeshInstance={"mesh": "m.gltf#mesh:Face"})})["a"]["components"]

        self.assertEqual(face["MorphWeight"], [{"weight": 0.5}, {"weight": 0}])
        self.assertEqual(face["LocalBounds"], {"min": [0, 0, 0], "max": [1, 2, 1.5]})
        self.assertIn("InView", face)

    def test_bounds_follow_overridden_weights_which_must_fit_the_mesh(self):
        face = self.place(arm(), overrides={"Face": {"MorphWeight": [{"weight": 0}, {"weight": 2}]}})["a/Face"]

        self.assertEqual(face["LocalBounds"], {"min": [-2, 0, 0], "max": [1, 10, 0]})
        self.assertEqual(self.errors({"a": {"from": "m.gltf", "overrides": {"Face": {"MorphWeight": [{}] * 3}}}}),
                         ["main.scene.json:2: error: the mesh has only 2 morph targets"])

    def test_meshes_that_differ_only_in_material_are_one_blob_and_count_once_against_the_limit(self):
        document = model(*({"name": f"n{index}", "mesh": index} for index in range(400)))
        document["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 60_000})
        document["materials"] = [{"name": f"m{index}"} for index in range(400)]
        document["meshes"] = [{"primitives": [{"attributes": {"POSITION": 1}, "material": index}]}
                              for index in range(400)]

        found = self.place(document)

        self.assertEqual(found["a/n399"]["MeshInstance"]["material"], "m.gltf#material:m399")
        self.assertEqual([use["files"] for use in self.inspect()["asset_types"] if use["type"] == "kiln.Mesh"], [1])


class Rigs(ModelParts):
    def test_a_rig_lists_the_nodes_that_are_left(self):
        found = self.place(arm(), overrides={"Hand": None})

        self.assertEqual(found["a"]["Rig"], {"skeleton": "m.gltf#skeleton", "clips": "m.gltf#clips", "root": -1})
        self.assertEqual([node["entity"] for node in found["a"]["RigNode"]],
                         ["a/Body", "a/Shoulder", "a/Elbow", None, None, "a/Sleeve", "a/Face"])
        self.assertEqual(found["a/Sleeve"]["Skinned"], {"rig": "a", "first_joint": 0, "joint_count": 3})

    def test_a_rig_in_a_prefab_refers_to_its_own_copy(self):
        self.write("m.gltf", arm())
        self.write("pair.prefab.json", {"kiln": 1, "from": "m.gltf", "entities": {"twin": {"from": "m.gltf"}}})

        found = self.baked({"a": {"from": "pair.prefab.json"}})

        for instance in ("a", "a/twin"):
            self.assertEqual(found[instance]["components"]["RigNode"][2]["entity"], f"{instance}/Elbow")
            self.assertEqual(found[f"{instance}/Sleeve"]["components"]["Skinned"]["rig"], instance)

    def test_what_cannot_move_ships_no_clips(self):
        self.assertIsNone(self.place(arm(), static=True)["a"]["Rig"]["clips"])
        self.assertEqual(self.shipped() & {"kiln.Skeleton", "kiln.Clip"}, {"kiln.Skeleton"})
        self.assertNotIn("Rig", self.place(arm(), "#Sword")["a"])
        self.assertEqual(self.shipped() & {"kiln.Skeleton", "kiln.Clip"}, set())

    def test_an_instance_is_not_a_root_that_a_clip_moves(self):
        coin = add_clip(model({"name": "Coin", "mesh": 0}), "Hop", ("Coin", "translation", "STEP", [0], [[0, 1, 0]]))
        self.place(coin, **at(5, Animator={"clip": "m.gltf#clip:Hop"}))

        self.assertIn('"id": "a/Coin", "section": "global", "parent": "a", "position": [5, 1, 0]',
                      self.kiln("run", "out", "--frames", 1, "--dump").stdout)

    def test_a_model_with_no_clips_gets_a_rig_for_a_librarys(self):
        self.write("library.gltf", arm())
        plain = model({"name": "Stand", "children": [1]}, {"name": "Shoulder"})

        self.assertNotIn("Rig", self.place(plain)["a"])
        self.place(plain, components={"Animator": {"clip": "library.gltf#clip:Leave"}})
        self.assertIn('"parent": "a", "position": [25, 1, 0]',
                      self.kiln("run", "out", "--frames", 1, "--dt", 0.25, "--dump").stdout)

    def test_a_joint_and_not_its_namesake_takes_a_librarys_track(self):
        self.write("library.gltf", arm())
        document = arm()
        document["nodes"][5].update(name="Shoulder", extras={"kiln_id": "cloth"})
        document["nodes"][1]["extras"] = {"kiln_id": "bone"}
        self.place(document, components={"Animator": {"clip": "library.gltf#clip:Leave"}})

        posed = self.kiln("run", "out", "--frames", 1, "--dt", 0.5, "--dump").stdout.splitlines()

        self.assertEqual([line.split('"')[3] for line in posed if '"Transform": {"position": [50, 1, 0]' in line],
                         ["a/bone"])

    def test_an_animator_that_would_move_nothing_is_noticed(self):
        self.write("m.gltf", arm())
        plays = {"components": {"Animator": {"clip": "m.gltf#clip:Wave"}}}
        self.write_scene({"a": {"from": "gate.gltf", **plays}, "b": plays})

        self.assertEqual(self.diagnostics(status=0), [
            'main.scene.json:2: warning: the Animator of "a" moves nothing: its model has none of the nodes that '
            '"m.gltf#clip:Wave" names',
            'main.scene.json:3: warning: the Animator of "b" moves nothing: it belongs on a model\'s instance'])

    def test_a_misspelt_clip_and_a_whole_model_are_errors(self):
        self.write("m.gltf", arm())
        clips = {"a": "m.gltf#clip:Wvae", "b": "m.gltf#Hold", "c": "m.gltf#clip:0", "d": "m.gltf"}
        misspelt, bare, numbered, whole = self.errors(
            {name: {"from": "m.gltf", "components": {"Animator": {"clip": clip}}} for name, clip in clips.items()})

        self.assertIn('did you mean "clip:Wave"', misspelt)
        self.assertIn('did you mean "clip:Hold"', bare)
        self.assertRegex(numbered, "clip:(Hold|Leave|Wave)")
        self.assertIn("#clip:NAME", whole)

    def test_a_pointer_to_a_nodes_transform_is_a_track(self):
        document = arm()
        document["animations"][1]["channels"][0]["target"] = {
            "path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/4/translation"}}}
        self.place(document, components={"Animator": {"clip": "m.gltf#clip:Leave"}})

        posed = self.kiln("run", "out", "--frames", 1, "--dt", 0.5, "--dump").stdout.splitlines()

        self.assertIn('"Transform": {"position": [50, 1, 0]', next(line for line in posed if '"id": "a/Sword"' in line))


class ExposedJoints(ModelParts):
    def test_only_joints_that_are_asked_for_or_hold_something_are_entities(self):
        whole = set(self.place(arm()))
        sword = self.entities["a/Sword"]["position"]
        with_extras = arm()
        with_extras["nodes"][1]["extras"] = {"Spawn": {}}

        for document, rule, hidden, parent in (
                (arm(), {"expose_joints": []}, {"Shoulder", "Elbow", "Hand"}, "a/Body"),
                (arm(), {"expose_joints": "El*"}, {"Shoulder", "Hand"}, "a/Elbow"),
                (arm(), {"expose_joints": [], "nodes": {"Hand": {"Spawn": {}}}}, {"Shoulder", "Elbow"}, "a/Hand"),
                (with_extras, {"expose_joints": []}, {"Elbow", "Hand"}, "a/Shoulder")):
            with self.subTest(rule):
                self.assertEqual(whole - set(self.place(document, rule=rule)), {f"a/{name}" for name in hidden})
                self.assertEqual(self.entities["a/Sword"]["parent"], parent)
                self.assert_near(self.entities["a/Sword"]["position"], sword)

    def test_a_glob_that_matches_no_node_is_noticed(self):
        self.place(arm())
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "m.gltf", "expose_joints": ["Hand", "Foot.*"]}]})

        self.assertEqual(self.diagnostics(status=0),
                         ['kiln.json:1: warning: no node in this rule\'s models matches "Foot.*"'])

    def test_naming_a_hidden_joint_says_how_to_expose_it(self):
        self.place(arm(), rule={"expose_joints": []})

        for entities in ({"a": {"from": "m.gltf"}, "ring": {"parent": "a/Hand"}},
                         {"a": {"from": "m.gltf", "overrides": {"Hand": {"Spawn": {}}}}}):
            [error] = self.errors(entities)
            self.assertIn('"expose_joints"', error)

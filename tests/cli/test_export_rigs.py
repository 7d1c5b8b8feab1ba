"""Skins, morphs and clips through `kiln export`. What an export draws is compared with what its source draws."""

import math

from gltf_models import add_clip, arm, model
from gltf_reader import IDENTITY, Gltf, matrix_of, product
from oracle import OracleTest, facts_of
from support import KilnTest, scene

WAVE, LEAVE, HOLD = range(3)
TIMES = (0, 0.3, 1.2, 2, 9)
HIDE_ALL = {"expose_joints": []}
# It has shear once the model's own rotations are below it, and it mirrors.
PLACE = {"position": [5, -2, 7], "rotation": [0.48, 0, 0.36, 0.8], "scale": [-1, 2, 3]}
PLACEMENT = matrix_of(PLACE["position"], PLACE["rotation"], PLACE["scale"])


def instance(source="arm.gltf", **components):
    return {"from": source, "components": components}


class RigTest(KilnTest):
    def setUp(self):
        super().setUp()
        self.use_model(arm())
        self.exports = 0

    def use_model(self, document):
        self.source = Gltf(self.write("arm.gltf", document))

    def bake_scene(self, entities, rule=None, **settings):
        self.write("kiln.json", {"kiln": 1, "import": [{"match": "*.gltf", **(rule or {})}]})
        self.write("a.scene.json", scene(entities, **settings))
        self.bake()

    def export(self, *arguments):
        self.exports += 1
        file = self.folder / f"exports/{self.exports}.glb"
        self.messages = self.kiln("export", "out", "-o", file, *arguments).stderr
        return Gltf(file)

    def assert_draws(self, gltf, pose, wanted_pose, id="a", names=("Sword", "Sleeve", "Face")):
        """The meshes of the instance `id` have the vertices of the source's in `wanted_pose`, in any order."""
        for name in names:
            [node] = [node for node in pose.values() if node.get("name") == f"{id}/{name}".strip("/")]
            [wanted_node] = [node for node in wanted_pose.values() if node.get("name") == name]
            found = gltf.vertices(pose, node)
            for wanted in self.source.vertices(wanted_pose, wanted_node):
                self.assert_near(min(found, key=lambda point: math.dist(point, wanted)), wanted, 1e-4, name)

    def assert_follows_source(self, placement=IDENTITY, **meshes):
        """At rest, in the exported animations, and in posed exports."""
        gltf = self.export()
        self.assert_draws(gltf, gltf.pose(), self.source.pose(placement=placement), **meshes)
        for clip, time in [*((WAVE, time) for time in TIMES), (LEAVE, 0.5), (HOLD, 2)]:
            with self.subTest(clip=clip, time=time):
                wanted = self.source.pose(clip, time, placement)
                self.assert_draws(gltf, gltf.pose(clip, time), wanted, **meshes)
                still = self.export("--clip", clip, "--time", time)
                self.assert_draws(still, still.pose(), wanted, **meshes)
        return gltf


class ValidExports(RigTest, OracleTest):
    """Every export of every test here also goes through the validator."""

    def tearDown(self):
        errors = {name: facts["validator"]["errorCodes"] for name, facts in facts_of(self.folder / "exports").items()}
        self.assertEqual(errors, {f"{number + 1}.glb": {} for number in range(self.exports)})

    def test_a_model_as_a_scene_keeps_its_clips_and_its_skin(self):
        self.bake()

        gltf = self.assert_follows_source(id="")

        animations = gltf.json["animations"]
        self.assertEqual([(each["name"], gltf.duration(clip)) for clip, each in enumerate(animations)],
                         [("Wave", 2), ("Leave", 1), ("Hold", 3)])
        self.assertEqual({sampler["interpolation"] for sampler in animations[WAVE]["samplers"]},
                         {"STEP", "LINEAR", "CUBICSPLINE"})
        [skin] = gltf.json["skins"]
        self.assertEqual((skin["name"], [gltf.nodes[joint]["name"] for joint in skin["joints"]]),
                         ("Arm", ["Shoulder", "Elbow", "Hand"]))

    def test_a_placed_and_mirrored_instance(self):
        for rule in ({}, HIDE_ALL, {"expose_joints": ["Elbow"]}):
            with self.subTest(rule):
                self.bake_scene({"a": instance(Transform=PLACE)}, rule)
                gltf = self.assert_follows_source(PLACEMENT)
                self.assertEqual(gltf.node("a/Hand")["children"], [gltf.nodes.index(gltf.node("a/Sword"))])

    def test_an_import_scale(self):
        for rule in ({}, HIDE_ALL):
            with self.subTest(rule):
                self.bake_scene({"a": instance(Transform=PLACE)}, {"scale": 2.5, **rule})
                self.assert_follows_source(product(PLACEMENT, matrix_of(scale=[2.5] * 3)))

    def test_a_static_sheared_instance_is_at_rest(self):
        for rule in ({}, HIDE_ALL, {"expose_joints": ["Elbow"]}):
            with self.subTest(rule):
                self.bake_scene({"a": instance(Transform=PLACE), "b": instance()}, rule, static=True)
                gltf = self.export()
                self.assert_draws(gltf, gltf.pose(), self.source.pose(placement=PLACEMENT))
                self.assert_draws(gltf, gltf.pose(), self.source.pose(), id="b")
                self.assertNotIn("animations", gltf.json)

    def test_a_placed_node_moves_relative_to_its_rest_position(self):
        self.bake_scene({"a": instance("arm.gltf#Body", Transform=PLACE)})
        self.assert_follows_source(product(PLACEMENT, matrix_of([0, 0, -1])))

    def test_a_placed_mesh_brings_the_joints_that_were_left_out(self):
        self.bake_scene({"a": instance("arm.gltf#Sleeve", Transform=PLACE)})
        gltf = self.export()
        pose = gltf.pose()
        [sleeve] = [node for node in pose.values() if "skin" in node]
        sleeve["name"] = "a/Sleeve"
        self.assert_draws(gltf, pose, self.source.pose(placement=PLACEMENT), names=["Sleeve"])

    def test_removed_and_disabled_joints_still_skin(self):
        for override in (None, {"$enabled": False}):
            with self.subTest(override):
                self.bake_scene({"a": {**instance(Transform=PLACE), "overrides": {"Elbow": override}}})
                gltf = self.export()
                self.assert_draws(gltf, gltf.pose(), self.source.pose(placement=PLACEMENT), names=["Sleeve"])
                self.assertNotIn("a/Sword", [node.get("name") for node in gltf.nodes])

    def test_an_override_below_hidden_joints_stays_where_it_was_put(self):
        self.bake_scene({"a": {"from": "arm.gltf", "overrides": {"Sword": {"Transform": {"position": [7, 8, 9]}}}}},
                        HIDE_ALL)
        gltf = self.export()
        [sword] = [node for node in gltf.pose().values() if node.get("name") == "a/Sword"]
        self.assert_near([row[3] for row in sword["world"]], self.dump()["a/Sword"]["position"])

    def test_a_skin_that_lists_a_joint_twice(self):
        document = arm()
        document["skins"][0]["joints"] = [1, 2, 1]
        self.use_model(document)
        self.bake_scene({"a": instance()})
        self.assert_follows_source()

    def test_joints_without_a_common_root(self):
        document = arm()
        del document["nodes"][1]["children"]
        document["scenes"][0]["nodes"].append(2)
        self.use_model(document)
        self.bake()
        self.assert_follows_source(id="")

    def test_a_replaced_mesh_takes_only_the_skin_and_weights_that_fit_it(self):
        self.bake_scene({"a": {"from": "arm.gltf", "overrides": {
            "Sleeve": {"MeshInstance": {"mesh": "arm.gltf#mesh:Face"}, "MorphWeight": [{"weight": 0.5}]},
            "Face": {"MeshInstance": {"mesh": "arm.gltf#mesh:Sleeve"}}}}})
        gltf = self.export()
        self.assertEqual({key: gltf.node("a/Sleeve").get(key) for key in ("skin", "weights")},
                         {"skin": None, "weights": [0.5, 0]})
        self.assertNotIn("weights", gltf.node("a/Face"))

    def test_a_library_clip_follows_the_models_own_and_keeps_its_duration(self):
        library = model({"name": "Shoulder"}, {"name": "Tail"})
        add_clip(library, "Shrug",
                 ("Shoulder", "translation", "CUBICSPLINE", [0, 1], [[0, 0, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0],
                                                                     [0, 4, 0], [9, 9, 9]]),
                 ("Tail", "translation", "LINEAR", [0, 5], [[0, 0, 0], [1, 0, 0]]))
        add_clip(library, "Wag", ("Tail", "translation", "LINEAR", [0, 4], [[0, 0, 0], [1, 0, 0]]))
        self.write("library.gltf", library)
        self.bake_scene({"a": instance(Animator={"clip": "library.gltf#clip:Shrug"}),
                         "b": instance(Animator={"clip": "library.gltf#clip:Wag"}, Transform=PLACE)})

        gltf = self.export()

        self.assertEqual([(each["name"], gltf.duration(clip)) for clip, each in enumerate(gltf.json["animations"])][3:],
                         [("Shrug", 5), ("Wag", 4)])
        shoulders = {node["name"]: node["translation"] for node in gltf.pose(3, 2.5).values()
                     if node["name"].endswith("Shoulder")}
        self.assertEqual(shoulders, {"a/Shoulder": [0, 4, 0], "b/Shoulder": [0, 1, 0]})
        self.assert_draws(gltf, gltf.pose(4, 2), self.source.pose(placement=PLACEMENT), id="b")

    def test_a_clip_with_one_key(self):
        document = arm()
        add_clip(document, "Snap", ("Hand", "translation", "LINEAR", [0], [[3, 0, 0]]))
        self.use_model(document)
        self.bake_scene({"a": instance()})

        gltf, still = self.export(), self.export("--clip", "Snap", "--time", 1)

        self.assertEqual(gltf.duration(3), 0)
        self.assert_draws(gltf, gltf.pose(3), self.source.pose(3))
        self.assert_draws(still, still.pose(), self.source.pose(3))

    def test_a_crowd_has_all_clips_on_sixteen_and_the_animators_clip_on_the_rest(self):
        crowd = {f"{number:02}": instance() for number in range(19)}
        self.bake_scene({**crowd, "19": instance(Animator={"clip": "arm.gltf#clip:Leave"})})

        gltf = self.export()

        moved = [sorted({gltf.nodes[channel["target"]["node"]]["name"][:2] for channel in each["channels"]})
                 for each in gltf.json["animations"]]
        first = list(crowd)[:16]
        self.assertEqual(moved, [first, [*first, "19"], first])
        self.assertRegex(self.messages, r"warning: .*first 16 instances.* 4 instances")
        self.assertEqual((len(gltf.json["skins"]), len({skin["inverseBindMatrices"] for skin in gltf.json["skins"]})),
                         (20, 1))


class Posing(RigTest):
    def assert_posed(self, arguments, **clip_and_time_by_id):
        gltf = self.export(*arguments)
        self.assertNotIn("animations", gltf.json)
        for id, clip_and_time in clip_and_time_by_id.items():
            self.assert_draws(gltf, gltf.pose(), self.source.pose(*clip_and_time), id=id)

    def test_a_clip_by_name_and_times_before_its_start(self):
        self.bake_scene({"a": instance()})
        self.assert_posed(["--clip", "Leave", "--time", 0.25], a=(LEAVE, 0.25))
        self.assert_posed(["--clip", "Wave"], a=(WAVE, 0))
        self.assert_posed(["--clip", 0, "--time", -1], a=(WAVE, 0))

    def test_every_rig_with_the_clip_is_posed_and_nothing_else_moves(self):
        short = arm()
        del short["animations"][1:]
        self.write("short.gltf", short)
        self.bake_scene({
            "a": instance(Animator={"clip": "arm.gltf#clip:Wave", "time": 1, "speed": 3},
                          Velocity={"linear": [9, 0, 0]}),
            "b": instance(),
            "c": instance("short.gltf", Animator={"clip": "short.gltf#clip:Wave", "time": 1})})
        self.assert_posed(["--clip", LEAVE, "--time", 0.5], a=(LEAVE, 0.5), b=(LEAVE, 0.5), c=())

    def test_a_time_alone_plays_the_animators(self):
        self.bake_scene({
            "a": instance(Animator={"clip": "arm.gltf#clip:Leave", "time": 0.25, "speed": 2},
                          Velocity={"linear": [9, 0, 0]}),
            "b": instance()})
        self.assert_posed(["--time", 0.5], a=(LEAVE, 0.25), b=())

    def test_a_time_alone_takes_the_first_clip_where_there_is_no_animator(self):
        self.bake_scene({"a": instance()})
        self.assert_posed(["--time", 0.75], a=(WAVE, 0.75))

    def refusal(self, *arguments, status):
        message = self.kiln("export", "out", "-o", "posed.glb", *arguments, status=status).stderr
        self.assertFalse((self.folder / "posed.glb").exists())
        return message

    def test_a_clip_that_no_rig_has_is_bad_input(self):
        self.bake_scene({"a": instance()})
        self.assertIn("no model in this scene has a clip 3; they go from 0 to 2", self.refusal("--clip", 3, status=1))
        self.assertIn('did you mean "Leave"?', self.refusal("--clip", "Leav", status=1))
        self.assertIn("from 0 to 2", self.refusal("--clip", 10 ** 30, status=1))
        self.bake_scene({"a": instance()}, static=True)
        for option in ("--clip", "--time"):
            self.assertIn("nothing to pose", self.refusal(option, 0, status=1))

    def test_a_clip_whose_parts_disagree_is_refused(self):
        sound = {"width": 3, "times": [0], "targets": [0], "values": [1, 2, 3]}
        for fault in ({}, {"width": 1}, {"times": []}, {"times": [0, 1]}, {"targets": [1]}, {"interpolation": "Cubic"}):
            with self.subTest(fault):
                self.write("made.blob.json", {"kiln": 1, "type": "kiln.Clip",
                                              "value": {"targets": [7], "groups": [{**sound, **fault}]}})
                self.bake_scene({"a": instance(Animator={"clip": "made.blob.json"})})
                if fault:
                    self.assertIn('cannot export the clip "made.blob.json"', self.refusal(status=1))
                else:
                    self.assertEqual(self.export().json["animations"][3]["name"], "made.blob.json")

    def test_a_malformed_clip_or_time_is_wrong_usage(self):
        for option, value in (("--clip", -1), ("--clip", ""), ("--time", "soon"), ("--time", "nan"), ("--time", "inf")):
            self.assertIn(f"{option} takes", self.refusal(option, value, status=2))

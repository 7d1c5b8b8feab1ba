"""`kiln run`: where things end up, and what it reports."""

import math

from support import KilnTest, parse_dump, scene

QUARTER_TURN = math.pi / 2


def body(position, linear=(0, 0, 0), angular=(0, 0, 0), **transform):
    return {"components": {"Transform": {"position": position, **transform},
                           "Velocity": {"linear": linear, "angular": angular}}}


def child(parent, position):
    return {"parent": parent, "components": {"Transform": {"position": position}}}


class Run(KilnTest):
    def after(self, entities, *arguments):
        self.write("a.scene.json", scene(entities))
        self.bake()
        return parse_dump(self.kiln("run", "out", "--dump", *arguments).stdout)

    def test_linear_motion(self):
        entities = self.after({"ball": body([1, 2, 3], linear=[2, 0, -1])}, "--frames", 8, "--dt", 0.25)
        self.assertEqual(entities["ball"]["position"], [5, 2, 1])

    def test_by_default_one_second_passes(self):
        self.assert_near(self.after({"ball": body([0, 0, 0], linear=[3, 0, 0])})["ball"]["position"], [3, 0, 0])

    def test_a_quarter_turn_about_y_takes_x_to_minus_z(self):
        entities = self.after({"hub": body([0, 5, 0], angular=[0, QUARTER_TURN, 0]), "tip": child("hub", [2, 0, 0])})
        self.assert_near(entities["hub"]["components"]["Transform"]["rotation"], [0, 0.5**0.5, 0, 0.5**0.5])
        self.assert_near(entities["tip"]["position"], [0, 5, -2])

    def test_velocity_is_in_the_parents_space(self):
        # The ship's x is the world's -z, and twice as long. The sailor walks 1 along it, and turns his own x upwards.
        entities = self.after({
            "ship": body([10, 0, 0], linear=[0, 1, 0], euler=[0, 90, 0], scale=[2, 2, 2]),
            "sailor": {"parent": "ship", **body([1, 0, 0], linear=[1, 0, 0], angular=[0, 0, QUARTER_TURN])},
            "hand": child("sailor", [0.5, 0, 0])}, "--frames", 16, "--dt", 0.0625)
        self.assert_near(entities["sailor"]["position"], [10, 1, -4])
        self.assert_near(entities["hand"]["position"], [10, 2, -4])

    def test_a_models_nodes_move_with_their_instance(self):
        self.copy_model("gate.glb")
        entities = self.after({"gate": {"from": "gate.glb", **body([0, 0, 0], linear=[0, 0, 4])}})
        self.assert_near(entities["gate/Door"]["position"], [-1.1, 0, 4])

    def test_no_frames_change_nothing(self):
        self.assertEqual(self.after({"ball": body([1, 2, 3], linear=[1, 1, 1])}, "--frames", 0), self.dump())

    def test_a_number_that_overflowed_dumps_as_null(self):
        entities = self.after({"ball": body([0, 1, 0], linear=[3e38, 0, 0])}, "--frames", 2, "--dt", 1)
        self.assertEqual(entities["ball"]["components"]["Transform"]["position"], [None, 1, 0])

    def test_the_result_does_not_depend_on_threads_or_trust(self):
        crowd = {f"e{number}": body([number, 0, 0], [0, 0.1, number], [0.3, 0, 0.01]) for number in range(5000)}
        alone = self.after(crowd, "--frames", 5, "-j", 1)
        self.assertTrue(alone == self.after(crowd, "--frames", 5, "-j", 4, "--trust"))

    def test_the_report_goes_to_standard_error(self):
        self.write("a.scene.json", scene({"ball": body([0, 0, 0]), "far": {"section": "away"}, "idea": {}}))
        self.bake()
        result = self.kiln("run", "out", "--frames", 7, "--dt", 0.02, "-j", 3)
        self.assertEqual(result.stdout, "")
        time = r"[\d.]+ [um]?s"
        self.assertRegex(result.stderr, rf"\ALoaded a.scene.json in {time}: 3 entities in 2 sections\n"
                                        r"Ran 7 frames of 20.0 ms on 3 threads\n"
                                        rf"  first frame +{time}\n"
                                        rf"  later frames +mean {time}, median {time}, worst {time}\n"
                                        r"  promoted +[1-9][\d.]* k?B of ")

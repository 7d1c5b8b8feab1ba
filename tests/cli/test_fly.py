"""`kiln run --fly`. Whether the loader keeps up depends on the machine, so counts are given as bounds."""

import json

from support import KilnTest, scene


def at(x, z, **components):
    return {"components": {"Transform": {"position": [x, 0, z]}, **components}}


class Fly(KilnTest):
    def bake_row(self, cells=8, start=0, **settings):
        """Cells of 10 m along X, each with a moving entity."""
        self.write("a.scene.json", scene(
            {f"e{x}": at(start + 10 * x + 5, 5, Velocity={"linear": [0, 1, 0]}) for x in range(cells)},
            cell_size=10, **settings))
        self.bake()

    def fly(self, *arguments, status=0):
        """A metre in a frame."""
        result = self.kiln("run", "out", "--fly", "--json", "--dt", 1 / 256, "--speed", 256, *arguments, status=status)
        self.messages = result.stderr
        return json.loads(result.stdout)

    def test_a_lap_goes_round_the_path(self):
        self.bake_row()

        report = self.fly("--route", "5,5 35,5 35,45", "--radius", 4, "--laps", 2)

        self.assertEqual((report["ok"], report["lap_length"], report["frames"]), (True, 120, 240))
        self.assertEqual([lap["frames"] for lap in report["laps"]], [120, 120])
        # A lap brings the cells 1, 2 and 3 on the way out, and 1 and 0 on the way back.
        self.assertIn(report["sections_loaded"], range(1, 11))
        self.assertGreater(report["bytes_loaded"], 0)
        self.assertGreater(report["sections_unloaded"], 0)
        self.assertEqual((report["reads"], report["late_promotions"]), (0, 0))
        for times in (report["frame_seconds"], report["streaming_seconds"]):
            ordered = [times[name] for name in ("median", "p90", "p99", "worst", "total")]
            self.assertEqual(ordered, sorted(ordered))
            self.assertGreater(times["worst"], 0)
        first, second = report["laps"]
        self.assertEqual(first["descriptors"], second["descriptors"])
        self.assertGreater(min(first["mappings"], first["private_bytes"], first["descriptors"]), 0)

    def test_by_default_it_sweeps_the_lanes_that_have_cells(self):
        # The first lane has both of the near rows. A lap is 30 m along it, 40 m across, 30 m back, and 40 m home.
        self.write("a.scene.json", scene(
            {"a": at(5, -5), "b": at(35, 15), "c": at(5, 45), "d": at(35, 45)}, cell_size=10))
        self.bake()

        self.assertEqual(self.fly("--radius", 11, "--frames", 1)["lap_length"], 140)

    def test_defaults_follow_from_the_cells(self):
        self.bake_row()

        report = self.kiln("run", "out", "--fly", "--frames", 3).stdout

        self.assertRegex(report, r"^Flew 3 frames of 16.7 ms at 40 m/s, loading within 40 m; a lap is 140 m\n")
        for line in ("frames +median", "hitches", "streaming +worst .* budget of 500.0 us", "outran", "descriptors"):
            self.assertRegex(report, line)

    def test_every_frame_longer_than_dt_is_a_hitch(self):
        self.bake_row()

        report = json.loads(self.kiln("run", "out", "--fly", "--json", "--frames", 5, "--dt", 1e-9).stdout)

        self.assertEqual(report["hitches"], 5)

    def test_what_has_no_memory_does_not_count_as_outrun(self):
        self.bake_row()

        report = self.fly("--route", "5,5 25,5", "--radius", 1, "--memory", 1)

        self.assertEqual((report["frames"], report["frames_outran"], report["sections_loaded"]), (40, 0, 0))
        self.assertIn("warning: no section loaded during the flight", self.messages)
        self.assertGreater(report["most_sections_over_budget"], 0)

    def test_a_group_loads_only_if_it_is_switched_on(self):
        self.write("night.layer.json", scene({"lamp": at(5, 105)}, group="night"))
        self.bake_row(cells=1, include=["night.layer.json"])

        self.assertEqual(self.fly("--route", "5,105", "--radius", 1)["most_bytes_held"], 0)
        self.assertGreater(self.fly("--route", "5,105", "--radius", 1, "--group", "night")["most_bytes_held"], 0)
        self.assertIn('has no group "nigth"; did you mean "night"?',
                      self.kiln("run", "out", "--fly", "--group", "nigth", status=1).stderr)

    def test_the_origin_follows_the_viewer(self):
        self.bake_row(start=100000, relative_cells=True)

        # It moves 21, 42 and 63 m out, and on the way back at 42, 21 and 0.
        self.assertEqual(self.fly("--shift-origin", 20.5)["origin_shifts"], 6)

    def test_frames_alone_take_as_many_laps_as_they_need(self):
        self.bake_row()

        self.assertEqual([lap["frames"] for lap in self.fly("--route", "5,5 7,5", "--frames", 10)["laps"]], [4, 4, 2])
        self.assertEqual([lap["frames"] for lap in self.fly("--route", "5,5", "--frames", 10)["laps"]], [10])

    def test_a_run_is_precise_near_its_origin(self):
        self.write("a.scene.json", scene({"cart": at(100000.001, 5, Velocity={"linear": [0.25, 0, 0]})},
                                         cell_size=10, relative_cells=True))
        self.bake()

        def position(*command):
            return json.loads(self.kiln(*command, "--origin", "100000,-5").stdout)["position"]

        self.assertEqual(position("dump", "out"), [0.001, 0, 10])
        self.assertAlmostEqual(position("run", "out", "--frames", 240, "--dump")[0], 1.001, places=4)
        self.assertIn("--origin takes a point", self.kiln("dump", "out", "--origin", "5", status=2).stderr)

    def test_a_missing_section_is_reported_once_and_the_flight_goes_on(self):
        self.bake_row(cells=1)
        [section] = (self.out / "sections").iterdir()
        section.unlink()

        report = self.fly("--route", "5,5 35,5", "--radius", 1, "--laps", 2, status=1)

        self.assertEqual((report["ok"], report["failures"], report["frames"]), (False, 1, 120))
        self.assertEqual(self.messages.count("error: the section 0,0 did not load"), 1)

    def test_a_scene_needs_cells(self):
        self.write("a.scene.json", scene({"e": at(0, 0)}))
        self.bake()

        self.assertIn("has no cells to fly over", self.kiln("run", "out", "--fly", status=1).stderr)

    def test_wrong_usage(self):
        self.bake_row()

        for arguments in (["--speed", 1], ["--fly", "--speed", 0], ["--fly", "--route", "1,2 3"], ["--fly", "--dump"],
                          ["--fly", "--dt", 0], ["--fly", "--radius", "nan"], ["--fly", "--speed", 1e-9],
                          ["--fly", "--watch"], ["--fly", "--laps", 0], ["--fly", "--origin", "1,1"]):
            with self.subTest(arguments):
                self.assertIn("error", self.kiln("run", "out", *arguments, status=2).stderr)

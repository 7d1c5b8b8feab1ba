"""What a bake says of its steps: `--explain`, `--trace` and the counts."""

import json

from support import KilnTest, scene


class Steps(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.write("a.scene.json", scene({"box": {"from": "crate.glb"}}, include=["*.layer.json"]))
        self.write("b.layer.json", scene({"b": {}}))
        self.copy_model("crate.glb")

    def explain(self, *arguments):
        """The JSON report, and the lines before the summary."""
        result = self.bake("--explain", "--json", *arguments)
        return json.loads(result.stdout), result.stderr.split("\n")[:-2]

    def test_a_line_for_each_step_that_ran_in_one_order(self):
        report, lines = self.explain("--no-cache", "-j", 1)
        self.assertEqual(report["steps"], {"run": len(lines), "cached": 0})
        self.assertEqual(lines, [f"{step['kind']} {step['subject']}".strip() + f": {step['reason']}"
                                 for step in report["explain"]])
        self.assertEqual(self.explain("--no-cache", "-j", 4)[1], lines)

    def test_names_the_file_that_changed(self):
        self.bake()
        self.copy_model("tree.glb", to="crate.glb")
        self.assertIn("cook model crate.glb: crate.glb changed", self.explain()[1])
        self.write("b.layer.json", scene({"c": {}}))
        self.assertNotIn("cook model", "".join(self.explain()[1]))

    def test_each_target_is_compared_with_its_own_last_bake(self):
        self.write("kiln.json", {"kiln": 1, "targets": {"server": {}}})
        for entity in "bc":
            self.write("b.layer.json", scene({entity: {}}))
            self.bake()
            lines = self.explain("--target", "server")[1]
        self.assertIn("b.layer.json changed", "".join(lines))
        self.assertNotIn("the target changed", "".join(lines))

    def test_says_when_nothing_ran(self):
        self.bake()
        report, lines = self.explain()
        self.assertEqual((lines, report["explain"], report["steps"]["run"]), (["No step ran"], [], 0))
        self.assertRegex(self.bake().stderr, r"; 0 steps run, [1-9]\d* cached\n\Z")

    def test_a_files_name_stays_text(self):
        name = 'x\n\x1b[31m"y.layer.json'
        self.write(name, scene({"x": {}}))
        report, lines = self.explain("--trace", "trace.json")
        self.assertEqual(len(lines), len(report["explain"]))
        self.assertNotIn("\x1b", "".join(lines))
        self.assertIn(name, [step["subject"] for step in report["explain"]])
        self.assertTrue(any(event["name"].endswith(name) for event in self.events()))

    def events(self):
        return json.loads((self.folder / "trace.json").read_text())["traceEvents"]

    def test_the_timeline_has_every_step_properly_nested(self):
        report = json.loads(self.bake("--trace", "trace.json", "--json").stdout)
        self.assertNotIn("explain", report)
        events = self.events()
        self.assertEqual(sum(event["cat"] == "ran" for event in events), report["steps"]["run"])
        self.assertIn("cook model crate.glb", [event["name"] for event in events])
        for outer in events:
            end = outer["ts"] + outer["dur"]
            for inner in events:
                if inner["tid"] == outer["tid"] and outer["ts"] < inner["ts"] < end:
                    self.assertLessEqual(inner["ts"] + inner["dur"], end)

    def test_a_failed_bake_has_a_timeline_too(self):
        self.write("b.layer.json", "{")
        self.bake("--trace", "trace.json", status=1)
        self.assertTrue(any("b.layer.json" in event["name"] for event in self.events()))

    def test_a_timeline_that_cannot_be_written_fails(self):
        result = self.bake("--trace", "project", "--json", status=1)
        self.assertIn("cannot write project", result.stderr)
        self.assertFalse(json.loads(result.stdout)["ok"])

    def test_a_timeline_does_not_replace_a_source(self):
        before = (self.project / "a.scene.json").read_text()
        self.assertIn("one of the bake's sources", self.bake("--trace", "project/a.scene.json", status=1).stderr)
        self.assertEqual((self.project / "a.scene.json").read_text(), before)

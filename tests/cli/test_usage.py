"""Arguments, help, exit statuses, and the choice of a scene."""

from support import KilnTest, scene

COMMANDS = ["init", "bake", "check", "generate", "cache", "run", "dump", "inspect", "verify", "export", "work", "pack",
            "view"]


class Help(KilnTest):
    def test_lists_every_command(self):
        result = self.kiln("--help")
        for command in COMMANDS:
            self.assertRegex(result.stdout, rf"\n  {command} +\w")
        self.assertEqual(result.stderr, "")

    def test_each_command_has_an_example(self):
        for command in COMMANDS:
            with self.subTest(command):
                text = self.kiln(command, "--help").stdout
                self.assertIn(f"Usage: kiln {command} ", text)
                self.assertRegex(text, rf"Examples?:\n  kiln {command} ")

    def test_help_works_as_a_command(self):
        self.assertEqual(self.kiln("help", "run").stdout, self.kiln("run", "-h").stdout)

    def test_version(self):
        self.assertRegex(self.kiln("--version").stdout, r"\Akiln \d+\.\d+\.\d+\n\Z")


class WrongUsage(KilnTest):
    def refused(self, *arguments):
        result = self.kiln(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_no_command(self):
        self.assertIn("Usage: kiln", self.refused())

    def test_unknown_command_suggests_the_nearest(self):
        self.assertEqual(self.refused("bkae", "x"), 'error: kiln has no command "bkae"; did you mean "bake"?\n')
        self.assertIn("kiln --help", self.refused("frobnicate"))

    def test_unknown_option_suggests_the_nearest(self):
        self.assertIn('did you mean "--frames"?', self.refused("run", "out", "--frame", "3"))
        self.assertIn('did you mean "--output"?', self.refused("bake", "project", "--ouptut=out"))
        self.assertIn('no option "--loud"', self.refused("--loud"))

    def test_missing_or_extra_arguments(self):
        self.assertIn("--output", self.refused("bake", "project"))
        self.assertIn("empty", self.refused("bake", "project", "-o", ""))
        self.assertIn("OUT", self.refused("dump"))
        self.assertIn("second", self.refused("dump", "first", "second"))
        self.assertIn("--frames", self.refused("run", "out", "--frames"))

    def test_numbers_must_be_finite_and_not_negative(self):
        for option, values in {"--frames": ["-1", "1.5", "ten", "3x", "", "99999999999999999999"],
                               "--dt": ["-0.1", "nan", "inf", "-inf", "1e39", "0,1"],
                               "-j": ["-2", "1000000"]}.items():
            for value in values:
                with self.subTest(option=option, value=value):
                    self.assertIn(option, self.refused("run", "out", option, value))

    def test_waits_are_seconds_within_limits(self):
        for option in ("--remote-wait", "--farm-wait"):
            for value in ("0", "-1", "nan", "86401", "4s", ""):
                message = self.refused("bake", "-o", "out", "--farm", "tcp://127.0.0.1:1", option, value)
                self.assertIn(f"{option} takes seconds", message)
        self.assertIn("contradicts --remote-wait", self.refused("bake", "-o", "out", "--no-cache", "--remote-wait", 1))

    def test_a_shard_is_one_of_a_count_and_needs_a_cache_to_share(self):
        for value in ("3/2", "0/0", "1", "-1/2", "1/2/3", "a/b", ""):
            self.assertIn("--shard takes I/N", self.refused("bake", "--cache", "shared", "--shard", value))
        for caches in ([], ["--no-cache"], ["--remote-cache", "http://127.0.0.1:1", "--remote-read-only"]):
            self.assertIn("--shard needs", self.refused("bake", "--shard", "1/2", *caches))
        self.assertIn("--watch", self.refused("bake", "--cache", "shared", "--shard", "1/2", "--watch"))

    def test_a_farm_is_an_address_and_needs_a_shared_cache(self):
        for value in ("127.0.0.1:1", "http://127.0.0.1:1", "tcp://127.0.0.1", "tcp://:1", "tcp://127.0.0.1:70000"):
            self.assertIn("--farm takes", self.refused("bake", "-o", "out", "--farm", value))
        self.assertIn("--farm needs a --remote-cache", self.refused("bake", "-o", "out", "--farm", "tcp://127.0.0.1:1"))
        self.assertIn("--farm", self.refused("bake", "-o", "out", "--farm-wait", 1))

    def test_a_command_may_be_the_name_of_a_folder(self):
        self.write("a.scene.json", scene({"one": {}}))
        self.project.rename(self.folder / "run")
        self.kiln("bake", "run", "-o", "dump")
        self.assertIn('"id": "one"', self.kiln("dump", "dump").stdout)


class NotBakedOutput(KilnTest):
    def test_each_reader_says_so_and_suggests_baking(self):
        self.write("a.scene.json", scene({}))
        for command in [["run"], ["dump"], ["inspect"], ["verify"], ["export", "-o", "a.glb"], ["pack", "-o", "a"]]:
            for path, cause in {"project": "project is not baked output", "nowhere": "there is no folder nowhere",
                                "project/a.scene.json": "is a file"}.items():
                with self.subTest(command=command, path=path):
                    message = self.kiln(*command, path, status=1).stderr
                    self.assertIn(cause, message)
                    self.assertIn("kiln bake", message)


class ChoosingAScene(KilnTest):
    def bake_scenes(self, *names):
        """Each scene has one entity, named after it with dashes for slashes."""
        for name in names:
            self.write(f"{name}.scene.json", scene({name.replace("/", "-"): {}}))
        self.bake()

    def test_the_only_scene_file_wins_over_models(self):
        self.copy_model("crate.glb")
        self.bake_scenes("keep")
        self.assertEqual(list(self.dump()), ["keep"])
        self.assertEqual(list(self.dump("--scene", "crate")), ["Crate"])

    def test_several_need_a_choice_and_are_listed(self):
        self.bake_scenes("scenes/crypt", "scenes/keep")
        message = self.kiln("dump", "out", status=2).stderr
        self.assertIn("--scene: scenes/crypt.scene.json, scenes/keep.scene.json\n", message)

    def test_short_forms(self):
        self.bake_scenes("scenes/keep", "scenes/keeper", "scenes/upkeep")
        for form in ["scenes/keep.scene.json", "./scenes/keep.scene.json", "scenes/keep", "keep.scene.json", "keep"]:
            self.assertEqual(list(self.dump("--scene", form)), ["scenes-keep"], form)

    def test_an_ambiguous_short_form_lists_its_matches(self):
        self.bake_scenes("east/keep", "west/keep", "crypt")
        message = self.kiln("dump", "out", "--scene", "keep", status=2).stderr
        self.assertIn(": east/keep.scene.json, west/keep.scene.json\n", message)

    def test_a_whole_name_is_never_ambiguous(self):
        self.bake_scenes("keep", "old/keep")
        self.assertEqual(list(self.dump("--scene", "keep.scene.json")), ["keep"])

    def test_an_unknown_scene_suggests_the_nearest(self):
        self.bake_scenes("scenes/crypt", "scenes/keep")
        self.assertIn('did you mean "crypt"?', self.kiln("run", "out", "--scene", "cyrpt", status=1).stderr)

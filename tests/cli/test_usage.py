"""Arguments, help, exit statuses, and the choice of a scene."""

import re
import subprocess

from support import KILN, REPOSITORY, KilnTest, scene

COMMANDS = ["init", "bake", "check", "trace", "generate", "fmt", "mv", "diff", "merge", "cache", "run", "dump",
            "inspect", "verify", "export", "view", "pack", "completion"]


def options_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


class Help(KilnTest):
    def test_lists_every_command(self):
        result = self.kiln("--help")
        self.assertEqual(re.findall(r"^  (\w+)  +\w", result.stdout, re.MULTILINE), COMMANDS)
        self.assertEqual(result.stderr, "")

    def test_each_command_has_an_example(self):
        for command in COMMANDS:
            with self.subTest(command):
                text = self.kiln(command, "--help").stdout
                self.assertIn(f"Usage: kiln {command} ", text)
                self.assertRegex(text, rf"Examples?:\n  kiln {command} ")

    def test_help_works_as_a_command(self):
        self.assertEqual(self.kiln("help", "run").stdout, self.kiln("run", "-h").stdout)

    def test_a_command_under_another_name_says_that_name(self):
        (self.folder / "forge").symlink_to(KILN)
        self.assertIn(b"Usage: forge bake ", subprocess.check_output([self.folder / "forge", "bake", "--help"]))

    def test_version_has_the_formats_that_are_written(self):
        self.write("a.scene.json", scene({}))
        self.bake()
        self.kiln("pack", "out", "-o", "a.kpack")
        baked, pack = (int.from_bytes((self.folder / name).read_bytes()[8:12], "little")
                       for name in ("out/catalog.kiln", "a.kpack"))
        self.assertRegex(self.kiln("--version").stdout, r"\Akiln \d+\.\d+\.\d+\nJSON format 1\n"
                         rf"baked output format {baked}\npack format {pack}\nsave format \d+\n\Z")


class Manual(KilnTest):
    page = (REPOSITORY / "docs/command-line.md").read_text()

    def test_each_command_is_listed_with_just_the_options_that_it_has(self):
        section = self.page.split("## Options by command\n")[1].split("\n## ")[0]
        rows = dict(re.findall(r"^\| `([a-z]+)` \|(.*)\|$", section, re.MULTILINE))
        self.assertCountEqual(rows, COMMANDS)
        for command in COMMANDS:
            names = re.findall(r"^  (-\S+)", self.kiln(command, "--help").stdout, re.MULTILINE)
            listed = options_in(rows[command]) | {"-h", "--help"}
            for short, long in {"-o": "--output", "-j": "--jobs", "-n": "--dry-run"}.items():
                listed |= {short, long} if listed & {short, long} else set()
            self.assertEqual(options_in(" ".join(names)), listed, command)

    def test_each_variable_is_documented(self):
        sources = [*REPOSITORY.glob("tools/cli/**/*.cpp"), *REPOSITORY.glob("baker/src/farm/*.py")]
        variables = {name for source in sources for name in re.findall(r'"(KILN_[A-Z_]+)"', source.read_text())}
        self.assertIn("KILN_CACHE", variables)
        self.assertEqual(set(re.findall(r"`(KILN_[A-Z_]+)`", self.page)), variables)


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

    def test_a_dash_is_standard_output_or_else_refused(self):
        self.write("a.scene.json", scene({"one": {}}))
        self.bake()
        self.assertEqual(self.kiln("export", "out", "-o", "-", encoding=None).stdout[:4], b"glTF")
        for arguments in (["bake", "project", "-o"], ["generate", "project", "-o"], ["run", "out", "--trace"], ["fmt"]):
            self.assertIn("./-", self.refused(*arguments, "-"))
        self.assertFalse((self.folder / "-").exists())

    def test_a_flag_takes_no_value(self):
        self.assertIn("strict", self.refused("check", "project", "--strict=false"))

    def test_a_name_cannot_be_empty(self):
        for arguments in (["dump", "out", "--scene"], ["run", "out", "--fly", "--group"], ["check", "--target"]):
            self.assertIn("empty", self.refused(*arguments, ""))

    def test_a_timeline_does_not_replace_baked_output(self):
        self.write("a.scene.json", scene({"one": {}}))
        self.bake()
        self.assertIn("an input", self.refused("run", "out", "--trace", "out/catalog.kiln"))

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
                                "project/a.scene.json": "is a source"}.items():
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

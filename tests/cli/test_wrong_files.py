"""A file of the wrong kind, as an input or in an output's place."""

from support import REPOSITORY, KilnTest, files_in, named

SAVE = REPOSITORY / "tests/fixtures/1.0/stored/game.ksave"


class WrongFiles(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.write("game.fbs", "namespace game; table Spawn (component) {}")
        self.write("a.scene.json", named("a"))
        self.bake()

    def test_no_report_replaces_a_source(self):
        before = files_in(self.project)
        for source in before:
            for command in (("export", "out", "-o"), ("inspect", "out", "-o"), ("run", "out", "--trace")):
                self.assertIn("which is a source", self.kiln(*command, f"project/{source}", status=2).stderr)
        self.assertEqual(files_in(self.project), before)

    def test_no_generated_header_replaces_one_written_by_hand(self):
        self.write("src/game.hpp", "// mine\n")
        self.assertIn("did not generate it", self.kiln("generate", "project", "-o", "project/src", status=1).stderr)
        self.assertEqual(files_in(self.project / "src"), {"game.hpp": b"// mine\n"})

    def test_an_output_is_not_named_as_another_format(self):
        self.assertIn("kiln pack OUT -o a.kpack", self.kiln("bake", "project", "-o", "a.kpack", status=2).stderr)
        self.assertIn("name the file .glb", self.kiln("export", "out", "-o", "a.obj", status=2).stderr)
        self.assertEqual(list(self.folder.glob("a.*")), [])

    def test_what_is_given_for_baked_output_gets_advice(self):
        for path, advice in (("out/catalog.kiln", "give its folder"), ("project/a.scene.json", "`kiln bake`"),
                             (SAVE, "is a save")):
            self.assertIn(advice, self.kiln("dump", path, status=1).stderr)

    def test_verify_checks_a_save_and_names_it(self):
        self.assertIn("is sound", self.kiln("verify", SAVE).stdout)
        whole = SAVE.read_bytes()
        for damaged, cause in ((whole[:-1], "damaged"), (whole[:-1] + bytes([whole[-1] ^ 1]), "checksum"),
                               (whole[:8] + b"\x63" + whole[9:], "version 99")):
            self.assertRegex(self.kiln("verify", self.write("slot.ksave", damaged), status=1).stderr,
                             rf"slot\.ksave: .*{cause}")

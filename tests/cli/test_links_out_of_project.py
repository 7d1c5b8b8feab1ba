"""The commands that work on a project's own files do not follow a path or a link out of it."""

from support import KilnTest, files_in, named


class LinksOut(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("kiln.json", {"kiln": 1})
        self.write("a.scene.json", named("a", include=["*.layer.json"]))
        self.outside = self.write("../outside/b.layer.json", named("secret")).parent
        self.before = files_in(self.outside)

    def link(self, name, target=""):
        (self.project / name).symlink_to(self.outside / target)

    def refused(self, *arguments, status=1):
        result = self.kiln(*arguments, cwd=self.project, status=status)
        self.assertIn("outside", result.stderr)
        self.assertNotIn("secret", result.stdout + result.stderr)
        self.assertEqual(files_in(self.outside), self.before)

    def test_fmt(self):
        self.link("b.layer.json", "b.layer.json")
        self.refused("fmt")
        self.refused("fmt", "b.layer.json")
        self.refused("fmt", "--root", ".", "../outside/b.layer.json")

    def test_mv_does_not_move_out(self):
        self.link("door")
        for to in ("../outside", "door", "door/new/a.scene.json", "missing/../door/a.scene.json"):
            with self.subTest(to):
                self.refused("mv", "a.scene.json", to)

    def test_mv_sees_a_link_behind_a_missing_folder(self):
        (self.project / "real").mkdir()
        (self.project / "door").symlink_to("real")
        result = self.kiln("mv", "a.scene.json", "missing/../door/a.scene.json", cwd=self.project)
        self.assertIn("to real/a.scene.json\n", result.stdout)

    def test_mv_does_not_edit_through_a_link(self):
        self.link("b.layer.json", "b.layer.json")
        self.refused("mv", "b.layer.json#secret", "other")

    def test_init(self):
        for folder in (".vscode", "generated"):
            with self.subTest(folder):
                self.link(folder)
                self.refused("init")
                (self.project / folder).unlink()

    def test_init_needs_nothing_of_a_linked_folder_that_has_its_file(self):
        self.write("../outside/settings.json", {})
        self.link(".vscode")
        self.kiln("init", "project")

    def test_merge_replaces_ours_only_within_its_project(self):
        self.write("base", named())
        self.write("theirs", named("new"))
        self.link("b.layer.json", "b.layer.json")
        self.refused("merge", "base", "b.layer.json", "theirs", status=2)

        (self.project / "inner").mkdir()
        (self.project / "inner/ours").symlink_to("../a.scene.json")
        self.kiln("merge", "base", "inner/ours", "theirs", cwd=self.project)
        self.assertIn('"new"', (self.project / "a.scene.json").read_text())

    def test_diff_of_folders(self):
        self.write("../old/kiln.json", {"kiln": 1})
        self.link("b.layer.json", "b.layer.json")
        self.refused("diff", "../old", ".", status=2)

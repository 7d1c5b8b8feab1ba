"""How `kiln export` writes its file. What the file holds is the subject of test_export.py."""

import resource

from support import KilnTest


class ExportedFile(KilnTest):
    def setUp(self):
        super().setUp()
        self.copy_model("tower.glb")
        self.bake()

    def test_a_failed_write_leaves_the_old_file_and_no_other(self):
        old = self.write("exports/level.glb", b"old")
        result = self.kiln("export", "out", "-o", old, status=1,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertIn(f"cannot write {old}: ", result.stderr)
        self.assertEqual({path: path.read_bytes() for path in old.parent.iterdir()}, {old: b"old"})

    def test_missing_folders_are_made(self):
        self.assertEqual(self.kiln("export", "out", "-o", "new/folder/level.glb").stdout, "")
        self.assertEqual((self.folder / "new/folder/level.glb").read_bytes()[:4], b"glTF")

    def test_a_link_is_followed(self):
        target = self.write("level.glb", b"old")
        (self.folder / "link.glb").symlink_to(target)
        self.kiln("export", "out", "-o", "link.glb")
        self.assertEqual(target.read_bytes()[:4], b"glTF")

    def test_a_pipe_is_written_in_place(self):
        self.assertEqual(self.kiln("export", "out", "-o", "/dev/fd/1", encoding=None).stdout[:4], b"glTF")

    def test_a_folder_or_a_gltf_name_is_refused(self):
        self.assertIn("cannot write project", self.kiln("export", "out", "-o", "project", status=1).stderr)
        self.assertIn(".glb", self.kiln("export", "out", "-o", "level.gltf", status=2).stderr)

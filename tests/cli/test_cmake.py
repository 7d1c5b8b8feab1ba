"""kiln_add_content(), in real CMake builds that use the kiln already built."""

import json
import os
import shutil
import subprocess
import time
import unittest

from support import KILN, REPOSITORY, KilnTest, named, parse_dump, scene

SCHEMA = 'include "kiln.fbs";\nnamespace game;\ntable Health (component) {{ hp: int = {}; }}\n'
MAIN = '#include "rules/game.hpp"\nint main() { return game::Health{}.hp; }\n'

# The runtime's headers are all that a generated one needs.
GAME = f"""
add_library(runtime INTERFACE)
target_include_directories(runtime INTERFACE "{REPOSITORY}/runtime/include")
target_compile_features(runtime INTERFACE cxx_std_20)
add_library(kiln::runtime ALIAS runtime)
kiln_add_content(content)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE content::headers)
"""


class Cases:
    """A subclass has `generator`."""

    def setUp(self):
        super().setUp()
        self.project = self.folder / "my game"
        self.tree = self.folder / "build tree"
        self.write("content/kiln.json", {"kiln": 1, "schemas": ["rules/game.fbs"], "targets": {"server": {}}})
        self.write("content/rules/game.fbs", SCHEMA.format(7))
        self.write("content/a.scene.json", named("base", include=["layers/*.layer.json"]))
        self.write("content/layers/b.layer.json", named("b"))

    def cmake(self, *arguments, succeeds=True):
        result = subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        time.sleep(0.02)  # the next edit must be dated later
        return result.stdout

    def configure(self, body, languages="NONE", setup=None, succeeds=True):
        setup = setup or f'set(KILN_EXECUTABLE "{KILN}")\ninclude("{REPOSITORY}/cmake/kiln_content.cmake")'
        self.write("CMakeLists.txt",
                   f"cmake_minimum_required(VERSION 3.16)\nproject(game {languages})\n{setup}\n{body}")
        return self.cmake("-G", self.generator, "-S", self.project, "-B", self.tree, succeeds=succeeds)

    def build(self, *arguments, **options):
        """What it did, out of "generate", "compile" and "bake"."""
        said = self.cmake("--build", self.tree, *arguments, **options)
        signs = {"generate": "Generating C++", "compile": "Building CXX", "bake": "Baking content"}
        return {action for action, sign in signs.items() if sign in said}

    def entities(self, output="content"):
        return list(parse_dump(self.kiln("dump", self.tree / output).stdout))

    def test_a_game_is_compiled_for_schemas_and_baked_for_content(self):
        self.write("main.cpp", MAIN)
        self.write("content/unused.fbs", "not a schema")
        self.configure(GAME, "CXX")
        self.assertEqual(self.build("--target", "game"), {"generate", "compile"})
        self.assertEqual(subprocess.call([self.tree / "game"]), 7)
        self.assertEqual(self.build(), {"bake"})
        self.assertEqual(self.build(), set())

        self.write("content/layers/b.layer.json", named("edited"))
        self.assertEqual(self.build(), {"bake"})
        self.write("content/new.prefab.json", {"kiln": 1})
        self.assertEqual(self.build() - {"generate"}, {"bake"})

        self.write("content/rules/game.fbs", SCHEMA.format(9))
        self.assertEqual(self.build(), {"generate", "compile", "bake"})
        self.assertEqual(subprocess.call([self.tree / "game"]), 9)
        self.assertEqual(self.build(), set())

    def test_new_edited_and_deleted_files_and_output_each_bake_once(self):
        self.configure("kiln_add_content(content)")

        def expect(*ids):
            self.assertEqual((self.build(), self.entities(), self.build()), ({"bake"}, list(ids), set()))

        expect("b", "base")
        names = [f"content/layers/{name}.layer.json" for name in ("two words", "no#1 US$5", "Bob's: [old];")]
        for name in names:
            self.write(name, named())
        expect("b", "base")
        for name in names:
            self.write(name, named())
            expect("b", "base")
        for name in names + ["content/layers/b.layer.json"]:
            (self.project / name).unlink()
        expect("base")
        shutil.rmtree(self.tree / "content")
        expect("base")

    def test_bad_content_fails_every_build_until_it_is_mended(self):
        self.configure("kiln_add_content(content)")
        self.build()
        self.write("content/layers/b.layer.json", "{")
        for _ in range(2):
            self.assertIn("layers/b.layer.json:1:", self.cmake("--build", self.tree, succeeds=False))
        self.write("content/layers/b.layer.json", named("mended"))
        self.build()
        self.assertEqual(self.entities(), ["base", "mended"])

    def test_options_and_a_baker_that_is_built_again(self):
        self.write("content/layers/b.layer.json", scene({"b": {"only": "server"}, "c": {"only": "client"}}))
        self.write("content/kiln.json", {"kiln": 1, "targets": {"server": {}, "client": {}}})
        source = '#include <unistd.h>\nint main(int, char** argv) {{ return execv("{}", argv) + {}; }}\n'
        self.write("baker.cpp", source.format(KILN, 0))
        self.configure("""
            add_executable(my-kiln baker.cpp)
            kiln_add_content(content_server PROJECT content OUTPUT "data/for server" TARGET server BAKER my-kiln
                             EXCLUDE_FROM_ALL ARGS --trace "a trace.json")
            get_target_property(output content_server KILN_OUTPUT)
            file(WRITE "${CMAKE_BINARY_DIR}/output.txt" "${output}")""", "CXX")
        self.assertEqual(self.build(), {"compile"})
        self.assertEqual(self.build("--target", "content_server"), {"bake"})
        self.assertEqual(self.entities("data/for server"), ["b", "base"])
        self.assertEqual((self.tree / "output.txt").read_text(), str(self.tree / "data/for server"))
        self.assertIn("traceEvents", json.loads((self.tree / "a trace.json").read_text()))
        self.write("baker.cpp", source.format(KILN, 1))
        self.assertEqual(self.build("--target", "content_server"), {"compile", "bake"})

    def test_the_build_tree_may_be_inside_the_project(self):
        self.tree = self.project / "content/build"
        self.configure("kiln_add_content(content)")
        self.assertEqual((self.build(), self.entities(), self.build()), ({"bake"}, ["b", "base"], set()))


@unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "there is no cmake, or no make")
class Makefiles(Cases, KilnTest):
    generator = "Unix Makefiles"


@unittest.skipUnless(shutil.which("cmake") and shutil.which("ninja"), "there is no cmake, or no ninja")
class Ninja(Cases, KilnTest):
    generator = "Ninja"

    def test_with_kiln_as_a_subdirectory_it_is_built_first(self):
        self.write("main.cpp", MAIN)
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(game CXX)
            add_subdirectory("{REPOSITORY}" kiln EXCLUDE_FROM_ALL)
            {GAME[GAME.index("kiln_add_content"):]}""")
        self.cmake("-G", "Ninja", "-S", self.project, "-B", self.tree)

        def commands(target):
            return subprocess.check_output(["ninja", "-t", "commands", target], cwd=self.tree, text=True)

        self.assertRegex(commands("content"), r"(?s)-o kiln/tools/cli/kiln .*kiln/tools/cli/kiln\"? bake ")
        self.assertRegex(commands("game"), r"(?s)kiln/tools/cli/kiln\"? generate .*runtime/include[^\n]*main\.cpp")
        self.assertNotIn(" bake ", commands("game"))

    def test_kiln_is_found_on_the_path(self):
        os.environ["PATH"] = f"{KILN.parent}{os.pathsep}{os.environ['PATH']}"
        self.configure("kiln_add_content(content)", setup=f'include("{REPOSITORY}/cmake/kiln_content.cmake")')
        self.build()
        self.assertEqual(self.entities(), ["b", "base"])

    def test_mistakes_are_named(self):
        for call, cause in {"art": "there is no folder", "content OUT x": "OUT;x", "content TARGET": "TARGET"}.items():
            with self.subTest(call):
                said = self.configure(f"kiln_add_content({call})", succeeds=False)
                self.assertIn(cause, said[said.index("kiln_add_content("):].split("Call Stack")[0])

"""`cmake --install`, the packages, and find_package(kiln)."""

import re
import shutil
import subprocess
import unittest

from building import FIXTURE, GAME, BuildingTest, build, run
from support import BUILD_DIR, KILN, REPOSITORY, files_in

VERSION = ".".join(re.findall(r"KILN_VERSION_\w+ (\d+)", (REPOSITORY / "runtime/include/kiln/version.hpp").read_text()))


class Installed(BuildingTest):
    def setUp(self):
        super().setUp()
        run("cmake", "--install", BUILD_DIR, "--prefix", self.folder / "first place")
        self.prefix = (self.folder / "first place").rename(self.folder / "moved here")
        self.found = f"-DCMAKE_PREFIX_PATH={self.prefix}"

    def configure(self, body, *options, languages="CXX"):
        """Returns CMake's exit status and errors."""
        self.write("CMakeLists.txt", f"cmake_minimum_required(VERSION 3.25)\nproject(mine {languages})\n{body}")
        shutil.rmtree(self.out, ignore_errors=True)
        result = subprocess.run(["cmake", "-S", self.project, "-B", self.out, self.found, *options],
                                capture_output=True, text=True)
        return result.returncode, " ".join(result.stderr.split())

    def test_a_game_builds_bakes_and_runs(self):
        self.check_game(self.found)

    def test_the_whole_api_links_and_runs(self):
        fixture = self.copy(FIXTURE)
        tree = build(fixture / "program", self.out, self.found, "-DCMAKE_UNITY_BUILD=ON", target="baker-1.0")
        self.assertRegex(run(tree / "baker-1.0", fixture, self.folder), r"^\d+ checks passed")

    def test_it_has_the_public_headers_alone_and_names_no_folder_of_this_build(self):
        public = {}
        for library in ("runtime", "baker", "tools/cli"):
            public.update(files_in(REPOSITORY / library / "include"))
        self.assertEqual(files_in(self.prefix / "include"), public)
        for file in self.prefix.rglob("*.cmake"):
            self.assertNotRegex(file.read_text(), f"{re.escape(str(REPOSITORY))}|{re.escape(str(BUILD_DIR))}")

    def test_the_command_and_its_completions(self):
        self.assertEqual(run(self.prefix / "bin/kiln", "--version").splitlines()[0], f"kiln {VERSION}")
        for shell, file in {"bash": "bash-completion/completions/kiln", "fish": "fish/vendor_completions.d/kiln.fish",
                            "zsh": "zsh/site-functions/_kiln"}.items():
            self.assertEqual((self.prefix / "share" / file).read_text(), run(KILN, "completion", shell))

    def test_an_engine_may_be_a_shared_library(self):
        self.write("engine.cpp", "#include <kiln/world.hpp>\n"
                                 "bool step() { kiln::World w; return !!kiln::builtin_systems().run(w, 1); }\n")
        self.write("main.cpp", "bool step();\nint main() { return step() ? 7 : 1; }\n")
        self.assertEqual(self.configure("""
            find_package(kiln REQUIRED)
            add_library(engine SHARED engine.cpp)
            target_link_libraries(engine PRIVATE kiln::runtime)
            add_executable(game main.cpp)
            target_link_libraries(game engine)"""), (0, ""))
        run("cmake", "--build", self.out)
        self.assertEqual(subprocess.call([self.out / "game"]), 7)

    def test_baking_needs_no_compiler(self):
        shutil.copytree(GAME / "content", self.project / "content")
        self.assertEqual(self.configure("find_package(kiln REQUIRED)\nkiln_add_content(content)", languages="NONE"),
                         (0, ""))
        run("cmake", "--build", self.out)
        self.assertIn('"cart"', self.kiln("dump", self.out / "content").stdout)

    def test_the_runtime_does_not_need_the_bakers_libraries(self):
        without = "-DKILN_DRACO_LIBRARY="
        self.assertEqual(self.configure("""
            find_package(kiln REQUIRED)
            if(TARGET kiln::baker OR NOT TARGET kiln::runtime)
              message(FATAL_ERROR "wrong targets")
            endif()""", without), (0, ""))
        status, said = self.configure("find_package(kiln REQUIRED COMPONENTS baker)", without)
        self.assertEqual(status, 1)
        self.assertIn("kiln::baker needs what was not found: draco", said)

    def test_a_game_may_have_its_own_copies_of_the_libraries(self):
        self.assertEqual(self.configure("""
            find_package(kiln REQUIRED COMPONENTS baker)
            add_library(mine INTERFACE)
            foreach(name fmt::fmt flatbuffers::flatbuffers glm::glm TBB::tbb ZLIB::ZLIB)
              add_library(${name} ALIAS mine)
            endforeach()"""), (0, ""))

    def test_a_folder_beside_the_one_that_found_it_bakes_with_it(self):
        shutil.copytree(GAME / "content", self.project / "art/content")
        self.write("engine/CMakeLists.txt", "find_package(kiln REQUIRED)")
        self.write("art/CMakeLists.txt", "kiln_add_content(content)")
        self.assertEqual(self.configure("add_subdirectory(engine)\nadd_subdirectory(art)", languages="NONE"), (0, ""))
        self.assertIn(str(self.prefix), run("ninja", "-t", "commands", "content", cwd=self.out))

    def test_only_an_older_kiln_is_refused(self):
        self.assertEqual(self.configure("find_package(kiln 0.1 REQUIRED)", languages="NONE")[0], 0)
        self.assertEqual(self.configure("find_package(kiln 99 REQUIRED)", languages="NONE")[0], 1)


class Packages(BuildingTest):
    def pack(self, generator, pattern):
        run("cpack", "--config", BUILD_DIR / "CPackConfig.cmake", "-G", generator, "-B", self.out)
        (package,) = self.out.glob(pattern)
        return package

    def check_contents(self, prefix):
        run(prefix / "bin/kiln", "bake", GAME / "content", "-o", self.folder / "baked")
        self.assertIn('"cart"', run(prefix / "bin/kiln", "dump", self.folder / "baked"))
        for pattern in ("include/kiln/world.hpp", "lib/**/libkiln_runtime.a", "lib/**/cmake/kiln/kilnConfig.cmake",
                        "share/bash-completion/completions/kiln", "share/doc/kiln/LICENSE"):
            self.assertTrue(list(prefix.glob(pattern)), pattern)

    def test_tarball(self):
        run("tar", "--extract", "--file", self.pack("TGZ", f"kiln-{VERSION}-linux-*.tar.gz"), cwd=self.project)
        (prefix,) = self.project.iterdir()
        self.check_contents(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps") and shutil.which("file"), "there is no dpkg-dev, or no file")
    def test_deb(self):
        package = self.pack("DEB", f"kiln_{VERSION}_*.deb")
        needs = {need.split()[0] for need in run("dpkg-deb", "--field", package, "Depends").split(",")}
        self.assertLessEqual({"libglm-dev", "libstdc++6", "libtbb12", "libzstd-dev"}, needs)
        run("dpkg-deb", "--extract", package, self.project)
        self.check_contents(self.project / "usr")
        self.check_game(f"-DCMAKE_PREFIX_PATH={self.project / 'usr'}")

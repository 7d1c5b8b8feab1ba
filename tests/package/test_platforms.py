"""The runtime, built alone by each compiler and for each system, gives the same results from content baked here."""

import os
import shutil
import subprocess
import unittest

from building import FIXTURE, BuildingTest, build, run
from support import BUILD_DIR, KILN, REPOSITORY


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"`tools/install-packages cross` installs {', '.join(missing)}")


class Platforms(BuildingTest):
    def check(self, name, c_compiler, *toolchain, emulator=(), suffix=""):
        """CMake sees no library but the runtime's own. Its build is kept, as the others in the build folder are."""
        kept = BUILD_DIR / "platforms" / name
        run(REPOSITORY / "tools/cross-libraries", kept / "libraries", c_compiler)
        prefix = self.folder / "installed"
        options = [*toolchain, f"-DCMAKE_FIND_ROOT_PATH={kept / 'libraries'}",
                   *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")),
                   "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER"]
        build(REPOSITORY, kept / "kiln", *options, "-DKILN_BUILD_BAKER=OFF", "-DKILN_WARNINGS_AS_ERRORS=ON",
              "-DKILN_LARGE_UNITS=ON", "-DCMAKE_INSTALL_LIBDIR=lib")
        run("cmake", "--install", kept / "kiln", "--prefix", prefix)

        tree = build(FIXTURE / "program", self.out, *options, f"-Dkiln_DIR={prefix}/lib/cmake/kiln",
                     f"-DKILN_EXECUTABLE={KILN}", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")
        arguments = (FIXTURE / "stored", tree / "baked", self.project)
        expected = run(BUILD_DIR / "bin/runtime-1.0", *arguments)
        self.assertRegex(expected, r"\nsimulation [0-9a-f]{16}\n")
        for save in self.project.iterdir():
            save.unlink()
        self.assertEqual(run(*emulator, tree / f"runtime-1.0{suffix}", *arguments), expected)
        self.assertEqual([save.name for save in self.project.iterdir()], ["partie n°1 城.ksave"])
        return prefix

    @needs("g++")
    def test_gcc_without_optimising(self):
        prefix = self.check("gcc", "gcc", "-DCMAKE_CXX_COMPILER=g++",
                            "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=")
        symbols = run("nm", "--demangle", prefix / "lib/libkiln_runtime.a")
        self.assertIn("kiln::World::load", symbols)
        self.assertNotRegex(symbols, "__cxa_throw|__cxa_begin_catch|__dynamic_cast|typeinfo for kiln")
        self.assertNotRegex(symbols, r"\b(flatbuffers|hwy)::", "a game may link other versions of these")

    @needs("clang++-16")
    def test_clang(self):
        self.check("clang", "clang-16", "-DCMAKE_CXX_COMPILER=clang++-16")

    @needs("aarch64-linux-gnu-g++", "qemu-aarch64")
    def test_aarch64(self):
        self.check("aarch64", "aarch64-linux-gnu-gcc", "--toolchain", REPOSITORY / "cmake/toolchains/aarch64.cmake",
                   emulator=("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"))

    @needs("x86_64-w64-mingw32-g++-posix", "wine", "wineserver")
    def test_windows(self):
        # Without the overrides, a new prefix offers to download Mono and Gecko.
        os.environ.update(WINEPREFIX=str(self.folder / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=",
                          LC_ALL="C.UTF-8", DISPLAY="")
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], timeout=60)
        self.check("mingw", "x86_64-w64-mingw32-gcc-posix", "--toolchain", REPOSITORY / "cmake/toolchains/mingw.cmake",
                   emulator=("wine",), suffix=".exe")

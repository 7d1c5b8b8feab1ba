"""The public headers, as an engine includes them."""

import shutil
import subprocess
import unittest

from support import REPOSITORY, KilnTest

INCLUDE = REPOSITORY / "runtime/include"
HEADERS = "".join(f"#include <kiln/{header.name}>\n" for header in sorted(INCLUDE.glob("kiln/*.hpp")))

# From <X11/X.h>, <X11/Xlib.h> and <windows.h>.
MACROS = ("Bool int", "Status int", "None 0L", "True 1", "False 0", "Always 2", "Success 0", "Above 0", "Below 1",
          "Complex 0", "Convex 2", "Expose 12", "near", "far", "small char", "interface struct", "OPAQUE 2", "ERROR 0")

# GCC warns of a member that is left out, unless it has a default.
OPTIONS = """
#include <kiln/baker/bake.hpp>
#include <kiln/baker/pack.hpp>
const kiln::WorldOptions world{.check_access = true};
const kiln::LoadOptions load{.key = 1};
const kiln::Placement placement{.scale = 2};
const kiln::SystemOptions system_options{.batch = 1};
const kiln::StreamerOptions streamer{.readers = 1};
const kiln::Viewer viewer{.load_radius = 1};
const kiln::ContentOptions content{.checksums = kiln::Checksums::Trust};
const kiln::Module feature{.name = "a"};
const kiln::baker::BakeOptions bake{.selection = {.root = "a"}, .cache = {.max_size = 1}, .farm = {.python = "b"}};
const kiln::baker::PackOptions pack{.store = true};
"""


@unittest.skipUnless(shutil.which("g++"), "there is no g++")
class Headers(KilnTest):
    def test_they_compile_without_a_warning_after_a_platforms_macros(self):
        macros = "".join(f"#define {macro}\n" for macro in MACROS)
        source = self.write("engine.cpp", macros + HEADERS + OPTIONS)
        options = "-std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow".split()
        result = subprocess.run(["g++", *options, "-I", INCLUDE, "-I", REPOSITORY / "baker/include", source],
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertFalse(result.stderr, result.stderr)

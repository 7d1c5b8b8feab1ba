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


@unittest.skipUnless(shutil.which("g++"), "there is no g++")
class Headers(KilnTest):
    def test_they_compile_without_a_warning_after_a_platforms_macros(self):
        source = self.write("engine.cpp", "".join(f"#define {macro}\n" for macro in MACROS) + HEADERS)
        result = subprocess.run(["g++", "-std=c++20", "-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-Wall", "-Wextra",
                                 "-Wpedantic", "-Wshadow", "-I", INCLUDE, source], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

"""Whatever people call things, it stays text in generated C++, in JSON and in diagnostics."""

import json
import shutil
import subprocess
import unicodedata

from gltf_models import model
from support import REPOSITORY, KilnTest, scene

CONTROLS = "\x1b[31m\x07\x7f\x9b\u202e\u2066\u200f\u061c\u2028"
AWKWARD = f"a\"b'c\\d\ne\r<b>&*/??/{CONTROLS}"

KEYWORDS = ["class", "new", "co_await", "errno", "linux", "NULL", "alloca", "htole32", "__LINE__", "__LINE_", "_Pragma",
            "__attribute__"]
MACROS = ["EDOM", "SIZE_MAX", "INT32_MAX", "M_PI", "M_PIf", "EXIT_SUCCESS", "INT64_C", "GAMES_OWN"]
COMMENTS = ["*/ #error out", "ends in \\", "ends in \\ \t", "ends in ??/", "/* open", f'"{CONTROLS}', "a\\\u202e"]


def controls_in(text):
    return {c for c in text if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") and c not in "\n\t"}


class GeneratedCode(KilnTest):
    def test_it_compiles_and_holds_the_same_text(self):
        compiler = shutil.which("c++") or self.skipTest("there is no C++ compiler")
        names = KEYWORDS + MACROS
        fields = "".join(f"{name}: int = {number};\n" for number, name in enumerate(names))
        commented = "".join(f"/// {text}\nc{number}: int;\n" for number, text in enumerate(COMMENTS))
        motto = '"); \\ */ ??/\n\u202e'
        self.write("it's <a> $b %c;.fbs", f"""include "kiln.fbs";
            namespace ENOENT.template;
            enum ERANGE : int {{ {", ".join(names)} }}
            table EINVAL (component) {{ {fields} {commented} kind: ERANGE = EDOM; }}
            table BUFSIZ (blob) {{ {fields} {commented} }}
            table Sign (component) {{ motto: string = {json.dumps(motto)} (capacity: 32); }}""")
        self.write("main.fbs", """include "it's <a> $b %c;.fbs";
            table Main (component) { k: ENOENT.template.ERANGE; }""")
        self.kiln("generate", "project", "-o", "out")
        for path in self.out.iterdir():
            self.assertEqual(controls_in(path.read_text()), set(), path)
        described = json.dumps(json.loads((self.out / "scene.schema.json").read_text()))
        for text in (motto, COMMENTS[0], COMMENTS[1], COMMENTS[5]):
            self.assertIn(json.dumps(text)[1:-1], described)

        octal = "".join(f"\\{byte:03o}" for byte in motto.encode())
        source = f"""
            #include <cerrno>
            #include <cmath>
            #include <cstdlib>
            #define GAMES_OWN 7
            #include "main.hpp"
            static_assert(GAMES_OWN == 7 && EDOM > 0);
            #undef ENOENT
            #undef EINVAL
            #undef EDOM
            namespace game = ENOENT::template_;
            static_assert(game::EINVAL().EDOM == {len(KEYWORDS)} && game::EINVAL().__LINE___kiln == 8);
            static_assert(sizeof(game::EINVAL) == 4 * {len(names) + len(COMMENTS) + 1});
            static_assert(game::Sign().motto == kiln::Text<32>{{"{octal}"}});
            """
        result = subprocess.run([compiler, "-std=gnu++20", "-trigraphs", "-Wall", "-Werror", "-fsyntax-only",
                                 "-I", self.out, "-I", REPOSITORY / "runtime/include", "-xc++", "-"],
                                input=source, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_file_name_that_no_include_can_spell_is_refused(self):
        for name in ('a"b', "a\\b", "a\nb", "a??/b", "a\u202eb", "a\udcffb"):
            path = self.write(f"{name}.fbs", "table T {}")
            self.assertIn("C++ could not include", self.kiln("generate", "project", "-o", "out", status=1).stderr)
            self.assertFalse(self.out.exists())
            path.unlink()

    def test_an_attribute_cannot_carry_code(self):
        for attribute in ("renamed_from", "requires"):
            self.write("a.fbs", f'include "kiln.fbs"; table T (component, {attribute}: "a\\"; int b; //\\n") {{}}')
            self.assertIn("a.fbs:1:", self.kiln("generate", "project", "-o", "out", status=1).stderr)


class Reports(KilnTest):
    NAME = AWKWARD.replace("/", "")

    def test_ids_and_file_names_come_back_from_json_as_they_were(self):
        self.write("m.gltf", model({"name": "Root", "extras": {AWKWARD: AWKWARD}}))
        self.write(f"{self.NAME}.scene.json", scene({self.NAME: {"from": "m.gltf"}}))
        self.write("kiln.json", {"kiln": 1})
        printed = self.bake("--json", "--explain").stdout
        self.assertIn(f"{self.NAME}.scene.json", [step["subject"] for step in json.loads(printed)["explain"]])
        dumped = self.kiln("dump", "out").stdout
        self.assertEqual(self.dump()[self.NAME]["components"]["Extras"], [{"key": AWKWARD, "value": AWKWARD}])
        self.assertEqual(controls_in(printed + dumped), set())

    def test_a_diagnostic_is_one_line_with_no_controls(self):
        entities = {self.NAME: {"parent": AWKWARD, AWKWARD: 1, "components": {AWKWARD: {}}},
                    "b": {"from": f"{self.NAME}.prefab.json", "overrides": {AWKWARD: {}}}, "c": {"from": AWKWARD}}
        self.write(f"{self.NAME}.prefab.json", {"kiln": 1, AWKWARD: 1})
        self.write(f"{self.NAME}.gltf", model({}) | {"extensionsRequired": [AWKWARD]})
        self.write(f"{self.NAME}.scene.json", json.dumps(scene(entities), ensure_ascii=False))

        found = json.loads(self.bake("--json", status=1).stdout)["diagnostics"]
        printed = self.bake(status=1, encoding=None).stderr.decode()

        self.assertEqual({one["file"] for one in found},
                         {f"{self.NAME}.{suffix}" for suffix in ("prefab.json", "gltf", "scene.json")})
        self.assertEqual(controls_in(printed), set())
        *lines, _summary = printed.splitlines()
        for line in lines:
            self.assertRegex(line, r"""^a"b'c.*: (error|note): |^[ \d]+ \| """)
        self.assertEqual(sum(": error: " in line for line in lines), len(found))

"""`kiln completion`, in the real shells."""

import os
import pty
import re
import select
import shutil
import subprocess
import unittest

from running import PATIENCE
from support import KILN, KilnTest


class Cases:
    """A subclass has `shell`, and `complete(line)`, which gives the last word after a press of Tab."""

    def setUp(self):
        super().setUp()
        (self.folder / "keep folder").mkdir()
        (self.folder / "keep.json").touch()
        (self.folder / "gate.glb").touch()
        os.environ.update(HOME=str(self.folder), XDG_CONFIG_HOME=str(self.folder / ".config"),
                          XDG_DATA_HOME=str(self.folder / ".data"), INPUTRC=os.devnull, TERM="vt100")
        self.install("kiln")

    def install(self, name):
        self.name = name
        self.script = self.folder / f".completions/_{name}"
        self.script.parent.mkdir(exist_ok=True)
        program = self.script.with_name(name)
        program.symlink_to(KILN)
        self.script.write_bytes(subprocess.check_output([program, "completion", self.shell]))

    def assert_completes(self, expected):
        for line, word in expected.items():
            self.assertEqual(self.complete(f"{self.name} {line}").rstrip("/"), word, line)

    def test_commands_options_choices_and_paths(self):
        self.assert_completes({
            "ins": "inspect", "--vers": "--version", "cache tr": "trim", "cache --json st": "stats",
            "cache --cache x tr": "trim", "completion z": "zsh", "bake --stri": "--strict",
            "bake run --stri": "--strict", "view out --scree": "--screenshot", "diff --color ne": "never",
            "diff a b --color=ne": "--color=never", "bake ga": "gate.glb", "bake one two ga": "gate.glb",
            "bake --farm tcp://127.0.0.1:1 --depfile ga": "gate.glb", "bake -o kee": "keep folder",
            "init kee": "keep folder", "dump out --patch a --patch ga": "gate.glb"})

    def test_what_does_not_fit_is_not_offered(self):
        self.assert_completes({"wor": "wor", "gat": "gat", "dump --stri": "--stri", "bake --target ga": "ga",
                               "bake -o ga": "ga", "diff --color ga": "ga"})

    def test_under_another_name(self):
        self.install("my-game.baker")
        self.assert_completes({"ins": "inspect", "diff --color ne": "never"})


class OnTerminal(Cases):
    """Types into an interactive shell, in which the program only prints its last argument."""

    terminal = None

    def start(self):
        self.terminal, inner = pty.openpty()
        shell = subprocess.Popen(self.command, cwd=self.folder, stdin=inner, stdout=inner, stderr=inner,
                                 start_new_session=True)
        os.close(inner)
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        self.enter(f"""{self.loading()}; {self.name}() {{ printf '<%s%s>\\n' last= "${{@: -1}}"; }}; {self.name} ok""")

    def enter(self, keys):
        os.write(self.terminal, keys.encode() + b"\n")
        shown = b""
        while not (found := re.search(rb"<last=(.*)>\r", shown)):
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE)[0], shown)
            shown += os.read(self.terminal, 1 << 16)
        self.assertNotRegex(shown, rb"not found|invalid|error|bad ")
        return found[1].decode()

    def complete(self, line):
        if self.terminal is None:
            self.start()
        return self.enter(line + "\t")


@unittest.skipUnless(shutil.which("bash"), "bash is not installed")
class Bash(OnTerminal, KilnTest):
    shell = "bash"
    command = ["bash", "--norc", "-i"]

    def loading(self):
        return f"source {self.script}"


@unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
class Zsh(OnTerminal, KilnTest):
    shell = "zsh"
    command = ["zsh", "-f", "-i", "+m"]
    is_sourced = False

    def loading(self):
        start = "autoload compinit; compinit -D -u"
        return f"{start}; source {self.script}" if self.is_sourced else f"fpath+=({self.script.parent}); {start}"

    def test_sourced(self):
        self.is_sourced = True
        self.assert_completes({"ins": "inspect", "bake --stri": "--strict"})


@unittest.skipUnless(shutil.which("fish"), "fish is not installed")
class Fish(Cases, KilnTest):
    shell = "fish"

    def complete(self, line):
        result = subprocess.run(["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", self.script,
                                 line], cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.stderr, "")
        typed = line.split()[-1]
        offers = {offer.split("\t")[0] for offer in result.stdout.splitlines() if offer.startswith(typed)}
        return offers.pop() if len(offers) == 1 else " ".join(offers) or typed


class Refusals(KilnTest):
    def test_another_shell(self):
        self.assertIn('takes bash, zsh or fish, not "csh"', self.kiln("completion", "csh", status=2).stderr)

    def test_a_name_that_a_script_could_not_hold(self):
        program = self.folder / "my $(kiln)"
        program.symlink_to(KILN)
        result = subprocess.run([program, "completion", "zsh"], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("cannot be completed", result.stderr)

"""kiln-wave, of tools/samples/wave. It fails by itself where its three ways disagree."""

import math
import subprocess
import unittest

from support import BUILD_DIR


class WaveSample(unittest.TestCase):
    def wave(self, *arguments, status=0):
        result = subprocess.run([BUILD_DIR / "bin/kiln-wave", *arguments], capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_every_cube_is_where_the_formula_puts_it(self):
        # From content/wave: 160 cubes a side, 1.25 m apart, in rings 40 m apart and 3 m high, at 2 radians a second.
        # The last of 52 frames starts after 51.
        seconds = 51 / 60
        places = [1.25 * (number - 79.5) for number in range(160)]
        expected = [(x, 3 * math.sin(2 * seconds - math.tau * math.hypot(x, z) / 40), z)
                    for z in places for x in places]

        lines = self.wave("--frames", "52", "--dump").stdout.splitlines()
        self.assertEqual(len(lines), 25600)
        self.assertLess(max(math.dist(map(float, line.split()), at) for line, at in zip(lines, expected)), 1e-4)

    def test_the_three_ways_are_timed_side_by_side(self):
        times = r" +\d+\.\d{3} +\d+\.\d\dx\n"
        self.assertRegex(self.wave("--frames", "2").stdout,
                         r"^25600 cubes have the same matrices in each way after 2 frames\n\nway .*\n"
                         rf"objects +\d+\.\d{{3}} +1\.00x\nsystems{times}parallel systems{times}\nthreads: \d+\n$")

    def test_wrong_usage_is_refused(self):
        for arguments in (["--fast"], ["--frames"], *(["--frames", count] for count in ("0", "-1", "2x", ""))):
            with self.subTest(arguments):
                result = self.wave(*arguments, status=2)
                self.assertIn("usage: kiln-wave", result.stderr)
                self.assertEqual(result.stdout, "")

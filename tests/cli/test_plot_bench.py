"""tools/plot-bench, which draws the plot of docs/performance.md."""

import json
import subprocess
import sys
from xml.etree import ElementTree

from support import REPOSITORY, KilnTest


class PlotBench(KilnTest):
    def plot(self, *texts):
        paths = [self.folder / f"{number}.json" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        return subprocess.run([sys.executable, REPOSITORY / "tools/plot-bench", *paths], capture_output=True, text=True)

    def test_bars_reach_the_median_on_the_side_of_the_winner(self):
        def run(speedup):
            return json.dumps({"comparisons": [
                {"name": "load/checksums_off", "verdict": "missed", "ratio": speedup, "at_least": 75},
                {"name": "structure/each_storage", "verdict": "measured", "ratio": 10},
                {"name": "kits/cold_bake", "verdict": "results differ", "ratio": 3}]})

        svg = ElementTree.fromstring(self.plot(run(9), run(30), run(10)).stdout)

        ticks = {text.text: float(text.get("x")) for text in svg.findall("{*}text")}
        bars = [(float(bar.get("x")), float(bar.get("x")) + float(bar.get("width")))
                for bar in svg.findall("{*}rect[@x]")]
        self.assertEqual(bars, [(ticks["1×"], ticks["10×"]), (ticks["0.1×"], ticks["1×"])])

    def test_refuses_other_files(self):
        result = self.plot("[1, 2]")
        self.assertEqual(result.returncode, 2)
        self.assertIn("0.json is not the output of kiln-bench", result.stderr)

"""How flags and the environment choose caches, and `kiln cache`."""

import json
import os

from support import KilnTest, scene


class CacheOptions(KilnTest):
    def setUp(self):
        super().setUp()
        self.write("a.scene.json", scene({"one": {}}))

    def cache(self, *arguments):
        return json.loads(self.kiln("cache", *arguments, "--json").stdout)

    def test_a_flag_beats_the_environment_which_beats_the_default(self):
        def filled():
            return [self.cache("stats", "--cache", name)["entries"] > 0 for name in ("flag", "env", self.default_cache)]

        os.environ["KILN_CACHE"] = "env"
        self.bake("--cache", "flag")
        self.assertEqual(filled(), [True, False, False])
        self.kiln("check", "project")
        self.assertEqual(filled(), [True, True, False])
        os.environ["KILN_CACHE"] = ""
        self.bake()
        self.assertEqual(filled(), [True, True, True])

    def test_no_cache_ignores_the_environment_and_contradicts_flags(self):
        os.environ.update(KILN_CACHE="env", KILN_CACHE_SIZE="huge", KILN_REMOTE_CACHE="nonsense")
        self.bake("--no-cache")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["out", "project"])
        for flag in (["--cache", "c"], ["--cache-size", "1G"], ["--remote-cache", "x"], ["--remote-read-only"]):
            self.assertIn(f"contradicts {flag[0]}\n", self.bake("--no-cache", *flag, status=2).stderr)

    def test_sizes(self):
        for text, size in {"4096": 4096, "500M": 500_000_000, "10 gb": 10**10, "1.5GiB": 3 << 29, "2Ki": 2048}.items():
            self.assertEqual(self.cache("stats", "--cache-size", text)["max_size"], size)
        for text in ("", "G", "-1", "1.5", "1e9", "1,5G", "1.2.3M", "5X", "5iB", "nan", "99999999T"):
            for flag in ("--cache-size", "--memory"):
                self.assertIn(f"{flag} takes a size", self.bake(flag, text, status=2).stderr)
        os.environ["KILN_CACHE_SIZE"] = "3M"
        self.assertEqual(self.cache("stats")["max_size"], 3_000_000)
        os.environ["KILN_CACHE_SIZE"] = "big"
        self.assertIn("KILN_CACHE_SIZE takes a size", self.bake(status=2).stderr)

    def test_mistakes_never_show_a_password_or_the_token(self):
        url = "https://me:hunter2@127.0.0.1:1/cache"
        os.environ["KILN_REMOTE_CACHE_TOKEN"] = "hunter2"
        for arguments in ([url], ["--cache", url], [f"--remote-cahce={url}"], ["--remote-cahce", url], ["-j", url],
                          ["--remote-cache", url[8:]], ["--remote-cache", "s" + url], [f"--remote-read-only={url}"]):
            with self.subTest(arguments):
                self.assertNotIn("hunter2", self.bake(*arguments, status=2).stderr)
        os.environ.update(KILN_REMOTE_CACHE=url, KILN_REMOTE_CACHE_READ_ONLY="perhaps")
        self.assertEqual(self.bake(status=2).stderr, "error: KILN_REMOTE_CACHE_READ_ONLY takes 1, true, 0 or false\n")
        self.assertNotIn("hunter2", self.kiln("bake", "--help").stdout)

    def test_stats_and_trim(self):
        self.bake()
        full = self.cache("stats")
        self.assertEqual(full["folder"], str(self.default_cache))
        self.assertIn(f"\nentries   {full['entries']}\n", self.kiln("cache", "stats").stdout)
        self.assertEqual(self.cache("trim")["removed"]["entries"], 0)
        empty = self.cache("trim", "--cache-size", 0)
        self.assertEqual((empty["entries"], empty["size"], empty["removed"]["entries"]), (0, 0, full["entries"]))
        self.assertEqual(json.loads(self.bake("--json").stdout)["steps"]["cached"], 0)

    def test_an_action_is_needed(self):
        self.kiln("cache", status=2)
        self.assertIn("stats or trim", self.kiln("cache", "clear", status=2).stderr)

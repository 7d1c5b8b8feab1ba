"""Records whose checksums hold but that no bake wrote: the steps run again, and replace them."""

import struct

from cache_entries import content_of, with_content
from cached_project import CachedProjectTest
from support import scene

HASH = 16


def count(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + count(number // 128)


def take_count(data):
    rest = data[1:]
    if data[0] < 128:
        return data[0], rest
    higher, rest = take_count(rest)
    return data[0] - 128 + 128 * higher, rest


def text(data):
    return count(len(data)) + data


def only_record(content):
    """None unless it is a list of one step's record."""
    size, record = take_count(content[1:])
    return record if content[0] == 1 and size == len(record) else None


def depending_on(key):
    """Puts a step before a record's other dependencies."""
    def forge(record):
        others, rest = take_count(record[HASH:])
        return record[:HASH] + count(others + 1) + struct.pack("<I?", 0, False) + text(key) + bytes(HASH) + rest
    return forge


class ForgedRecords(CachedProjectTest):
    def setUp(self):
        super().setUp()
        self.write("field.scene.json", scene({"rock": {}}))
        self.bake_clean()
        self.steps_run()
        self.honest = {path: path.read_bytes() for path in self.default_cache.rglob("*.record")}

    def assert_recovers_from(self, forge, warning="a cached result failed its checks, so every step ran again"):
        for path in self.default_cache.rglob("*.record"):
            path.unlink()
        for path, entry in self.honest.items():
            if record := only_record(content_of(entry)):
                path.write_bytes(with_content(entry, count(1) + text(forge(record))))

        self.assertGreater(self.steps_run(warning=warning), 0)
        self.assertEqual(self.steps_run(), 0)

    def test_a_record_that_is_cut_short(self):
        self.assert_recovers_from(lambda record: record[:-1], warning=None)

    def test_steps_that_wait_for_each_other(self):
        self.assert_recovers_from(depending_on(text(b"bake scene") + text(b"field.scene.json")))

    def test_keys_that_no_step_has(self):
        keys = {"a file without an importer": text(b"import file") + text(b"field.scene.json"),
                "no layers": text(b"place layers") + text(b"field.scene.json") + count(0),
                "a layer of another scene": text(b"the entities outside") + text(b"field.scene.json") + text(b"other"),
                "a kind of texture": text(b"cook assets") + text(b"a.png") + struct.pack("<BIB", 200, 0, 0)}
        for name, key in keys.items():
            with self.subTest(name):
                self.assert_recovers_from(depending_on(key))

"""--remote-wait: how slow the shared cache may be."""

import itertools

from cache_server import MockServer
from support import KilnTest, scene


class RemoteWait(KilnTest):
    def bake_with_slow_server(self, wait):
        """It takes a second over its first answer, which the default of 4 would forgive."""
        self.write("a.scene.json", scene({"one": {}}))
        numbers = itertools.count()

        def answer(handler):
            if next(numbers) == 0:
                handler.pause(1)
            handler.serve()

        server = MockServer(self, answer)
        return self.bake("--remote-cache", server.url, "--remote-wait", wait).stderr, server

    def test_a_short_wait_gives_the_server_up(self):
        messages, _ = self.bake_with_slow_server(0.1)
        self.assertIn("too slow", messages)

    def test_a_long_wait_does_not(self):
        messages, server = self.bake_with_slow_server(100)
        self.assertNotIn("warning", messages)
        self.assertTrue(server.files)

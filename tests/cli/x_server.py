"""For tests of windows: an X server of their own, and a keyboard and a mouse on it."""

import os
import shutil
import subprocess
import unittest
from unittest import mock

needs_x_server = unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"),
                                     "Xvfb or xdotool is not installed")


class OnXServer(unittest.TestCase):
    """Programs that a test starts open their windows on `display`."""

    @classmethod
    def setUpClass(cls):
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                                   "800x700x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.__exit__, None, None, None)
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + str(int(server.stdout.readline()))

        # SDL would otherwise talk to the desktop of whoever runs the tests, or start a bus for this display.
        environment = mock.patch.dict(os.environ, DISPLAY=cls.display, DBUS_SESSION_BUS_ADDRESS="disabled:",
                                      DBUS_SYSTEM_BUS_ADDRESS="disabled:", XMODIFIERS="@im=none",
                                      SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
        environment.start()
        cls.addClassCleanup(environment.stop)

    def do(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True,
                              timeout=120).stdout

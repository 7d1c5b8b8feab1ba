"""The shared cache, against nginx and against servers that misbehave."""

import itertools
import shutil
import signal
import time

from cache_server import MockHandler, MockServer, Nginx, needs_nginx, unused_port
from cached_project import CachedProjectTest, damage_each

SECRET = "s3cr3t"


class SharedCacheTest(CachedProjectTest):
    machines = itertools.count()

    def start_on_new_machine(self, url, *arguments, **environment):
        machine = f"machine{next(self.machines)}"
        return self.start("--remote-cache", url, "--cache", f"{machine}/cache", *arguments, out=f"{machine}/out",
                          **environment)

    def on_new_machine(self, url, *arguments, warning=None, **environment):
        """Bakes with an empty local cache. Returns how many steps ran."""
        steps = self.finish(self.start_on_new_machine(url, *arguments, **environment), warning)
        self.assertNotIn(SECRET, self.printed)
        return steps


@needs_nginx
class WithNginx(SharedCacheTest):
    def test_a_second_machine_runs_no_step_and_uploads_nothing(self):
        server = Nginx(self)
        self.assertGreater(self.on_new_machine(server.url + "/games/keep/"), 0)
        server.take_requests()

        self.assertEqual(self.on_new_machine(server.url + "/games/keep"), 0)
        self.assertEqual({request.method for request in server.take_requests()}, {"GET"})
        self.assertTrue(all(path.parents[2] == server.files / "games/keep" for path in server.entries()))

    def test_what_came_from_it_is_kept_locally(self):
        server = Nginx(self)
        self.on_new_machine(server.url)
        self.steps_run("--remote-cache", server.url)

        self.assertEqual(self.steps_run(), 0)

    def test_a_warm_machine_fills_an_empty_server(self):
        self.steps_run()
        server = Nginx(self)
        self.assertEqual(self.steps_run("--remote-cache", server.url), 0)

        self.assertEqual(self.on_new_machine(server.url), 0)

    def test_many_requests_share_few_connections(self):
        self.add_scenes(100)
        server = Nginx(self)
        self.on_new_machine(server.url)

        requests = server.take_requests()
        self.assertGreater(len(requests), 200)
        self.assertTrue(1 < len({request.connection for request in requests}) <= 64)

    def test_read_only_reads_and_never_writes(self):
        server = Nginx(self)
        cold = self.on_new_machine(server.url)
        server.take_requests()
        self.add_scenes(1)

        self.assertTrue(0 < self.on_new_machine(server.url, "--remote-read-only") < cold)
        self.assertEqual({request.method for request in server.take_requests()}, {"GET"})

    def test_a_server_that_refuses_writes_is_still_read(self):
        writable, closed = Nginx(self), Nginx(self, directives="if ($request_method = PUT) { return 403; }")
        cold = self.on_new_machine(writable.url)
        shutil.copytree(writable.files, closed.files, dirs_exist_ok=True)
        self.add_scenes(1)

        self.assertLess(self.on_new_machine(closed.url, warning="stopped uploading.*403"), cold)

    def test_the_token_is_sent_and_no_secret_is_shown(self):
        server = Nginx(self, token=SECRET)
        self.on_new_machine(server.url, warning="401, and no token")
        self.on_new_machine(server.url, warning="401 to this token", KILN_REMOTE_CACHE_TOKEN=SECRET + "-old")
        self.on_new_machine(server.url.replace("//", f"//me:{SECRET}@") + f"?key={SECRET}", warning="401")
        self.on_new_machine(server.url, warning="control character", KILN_REMOTE_CACHE_TOKEN=f"{SECRET}\r\nX-Other: 1")
        self.assertEqual(server.entries(), [])

        self.on_new_machine(server.url, KILN_REMOTE_CACHE_TOKEN=SECRET + "\n")
        self.assertEqual(self.on_new_machine(server.url, "--explain", KILN_REMOTE_CACHE_TOKEN=SECRET), 0)

    def test_https_needs_a_trusted_certificate(self):
        server = Nginx(self, tls=True)
        self.on_new_machine(server.url, warning="certificate")
        self.assertEqual(server.entries(), [])

        self.on_new_machine(server.url, CURL_CA_BUNDLE="", SSL_CERT_FILE=str(server.certificate))
        self.assertEqual(self.on_new_machine(server.url, CURL_CA_BUNDLE=str(server.certificate)), 0)

    def test_damaged_entries_are_not_used_and_are_replaced(self):
        for kind in ("*", "object", "record"):
            with self.subTest(kind):
                server = Nginx(self)
                self.on_new_machine(server.url)
                damage_each(server.entries(kind))

                self.assertGreater(self.on_new_machine(server.url, warning="damaged"), 0)
                self.assertEqual(self.on_new_machine(server.url), 0)

    def test_objects_that_have_expired_are_replaced(self):
        server = Nginx(self)
        self.on_new_machine(server.url)
        for path in server.entries("object"):
            path.unlink()

        self.assertGreater(self.on_new_machine(server.url), 0)
        self.assertEqual(self.on_new_machine(server.url), 0)

    def test_entries_too_large_for_the_server_cost_one_warning(self):
        server = Nginx(self, max_upload="500")

        self.on_new_machine(server.url, warning="too large")


def trickle(handler):
    handler.reply(200, **{"Content-Length": 10**6})
    while handler.pause(0.05):
        handler.wfile.write(b"x")


def pour(handler):
    handler.reply(200, **{"Content-Length": 10**15})
    while handler.pause(0):
        handler.wfile.write(bytes(65536))


def cut_short(handler):
    handler.reply(200, b"start", **{"Content-Length": 100})
    handler.close_connection = True


def babble(handler):
    handler.wfile.write(b"this is not HTTP\n")
    handler.close_connection = True


class WithFaultyServers(SharedCacheTest):
    def check_all(self, cases):
        """Side by side, since some take seconds. Each is (answer, warning)."""
        servers = {name: MockServer(self, answer) for name, (answer, _) in cases.items()}
        bakes = {name: self.start_on_new_machine(server.url, KILN_REMOTE_CACHE_TOKEN=SECRET)
                 for name, server in servers.items()}
        for name, (_, warning) in cases.items():
            with self.subTest(name):
                self.finish(bakes[name], warning)
                self.assertNotIn(SECRET, self.printed)

    def test_a_failing_server_costs_one_warning(self):
        self.check_all({
            "500": (lambda handler: handler.reply(500), "HTTP 500"),
            "echoes the token": (lambda handler: handler.reply(403, handler.headers["Authorization"].encode()), "403"),
            "login page": (lambda handler: handler.reply(200, b"<html>Log in</html>"), "not cache entries"),
            "endless": (pour, "not cache entries"),
            "cut short": (cut_short, "went on without"),
            "not HTTP": (babble, "went on without"),
            "disk full": (lambda handler: handler.reply(507 if handler.command == "PUT" else 404), "uploading.*507"),
        })

    def test_a_slow_server_costs_one_warning_and_a_bounded_wait(self):
        self.add_scenes(200)
        self.check_all({
            "hangs": (MockHandler.pause, "too slow"),
            "hangs on uploads": (lambda handler: handler.pause() if handler.command == "PUT" else handler.serve(),
                                 "too slow"),
            "trickles": (trickle, "too slow"),
            "slow on each": (lambda handler: handler.pause(0.7) and handler.serve(), "too slow"),
        })

    def test_an_absent_server_or_a_malformed_url_costs_one_warning(self):
        self.on_new_machine(f"http://127.0.0.1:{unused_port()}", warning="connect")
        self.on_new_machine(f"http://me:{SECRET}", warning="malformed")

    def test_a_redirect_is_not_followed(self):
        other = MockServer(self)
        server = MockServer(self, lambda handler: handler.reply(307, Location=other.url + handler.path))

        self.on_new_machine(server.url, warning="redirects", KILN_REMOTE_CACHE_TOKEN=SECRET)
        self.assertEqual(other.requests, [])

    def test_downloads_overlap(self):
        server = MockServer(self)
        self.on_new_machine(server.url)
        under_way, seen = set(), []

        def serve_slowly(handler):
            under_way.add(handler)
            handler.pause(0.03)
            seen.append(len(under_way))
            under_way.remove(handler)
            handler.serve()

        server.answer = serve_slowly
        self.assertEqual(self.on_new_machine(server.url), 0)
        self.assertGreaterEqual(max(seen), 4)

    def test_an_interrupt_ends_the_wait(self):
        server = MockServer(self, MockHandler.pause)
        bake = self.start_on_new_machine(server.url)
        while not server.requests and bake.poll() is None:
            time.sleep(0.005)

        bake.send_signal(signal.SIGINT)
        output, errors = bake.communicate(timeout=60)

        self.assertIn(bake.returncode, (130, -signal.SIGINT))
        self.assertNotIn("too slow", output + errors)

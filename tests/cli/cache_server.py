"""Servers for the shared cache, on loopback: real nginx, and a mock that misbehaves on request.

Each is given the test that starts it, and stops when that ends.
"""

import collections
import http.server
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from support import REPOSITORY

# The last is where tools/install-packages unpacks it.
NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}:/usr/sbin:{REPOSITORY}/build/nginx/usr/sbin")
needs_nginx = unittest.skipUnless(NGINX, "nginx is not installed")

# A proxy in the developer's environment must not see these requests.
os.environ["no_proxy"] = "127.0.0.1"

Request = collections.namedtuple("Request", "connection method path status")

_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 512; }}
http {{
  log_format requests '$connection $request_method $uri $status';
  access_log access.log requests;
  client_body_temp_path temporary;
  fastcgi_temp_path temporary;
  proxy_temp_path temporary;
  scgi_temp_path temporary;
  uwsgi_temp_path temporary;
  server {{
    listen 127.0.0.1:{port} {tls};
    root files;
    dav_methods PUT;
    create_full_put_path on;
    client_max_body_size {max_upload};
    {directives}
  }}
}}
"""


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Nginx:
    """Serves the folder `files` at `url`. With `tls`, clients must trust the file `certificate`.

    `token` is then needed for every request. `directives` go into the server block.
    """

    def __init__(self, test, token=None, tls=False, max_upload="0", directives=""):
        temporary = tempfile.TemporaryDirectory(prefix="kiln-nginx-")
        test.addCleanup(temporary.cleanup)
        self._folder = Path(temporary.name)
        self._log_read = 0
        self.files = self._folder / "files"
        self.files.mkdir()
        self.certificate = self._folder / "certificate.pem"
        if token:
            directives += f' if ($http_authorization != "Bearer {token}") {{ return 401; }}'
        if tls:
            subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                            "-subj", "/CN=kiln-test", "-addext", "subjectAltName=IP:127.0.0.1", "-days", "2",
                            "-keyout", "key.pem", "-out", self.certificate],
                           cwd=self._folder, check=True, capture_output=True)
            directives += " ssl_certificate certificate.pem; ssl_certificate_key key.pem;"

        # Another test may take the port before nginx does.
        for _ in range(5):
            self._port = unused_port()
            (self._folder / "nginx.conf").write_text(_CONFIGURATION.format(
                port=self._port, tls="ssl" if tls else "", max_upload=max_upload, directives=directives))
            if self._start():
                break
        else:
            raise RuntimeError("nginx did not start: " + (self._folder / "error.log").read_text())
        test.addCleanup(self.stop)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._port}"

    def _start(self):
        with open(self._folder / "error.log", "w") as errors:
            self._process = subprocess.Popen([NGINX, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"],
                                             stdin=subprocess.DEVNULL, stdout=errors, stderr=errors)
        # It writes this file once it listens.
        while self._process.poll() is None and not (self._folder / "nginx.pid").exists():
            time.sleep(0.005)
        return self._process.poll() is None

    def stop(self):
        self._process.kill()
        self._process.wait()

    def entries(self, kind="*"):
        """The paths of the stored entries: of one kind, "object" or "record", or of both."""
        return sorted(self.files.rglob(f"*.{kind}"))

    def take_requests(self):
        """Those that it has answered since the last call."""
        # It logs a request just after answering it, and on its one thread. So once it has dealt with a connection
        # made now, the log is complete.
        with socket.create_connection(("127.0.0.1", self._port)) as last:
            last.shutdown(socket.SHUT_WR)
            last.recv(1)
        lines = (self._folder / "access.log").read_text().splitlines()
        new, self._log_read = lines[self._log_read:], len(lines)
        return [Request(int(number), method, path, int(status))
                for number, method, path, status in (line.split() for line in new if len(line.split()) == 4)]


class MockHandler(http.server.BaseHTTPRequestHandler):
    """One request to a MockServer."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def serve(self):
        """Answers as a sound cache would."""
        files = self.server.files
        if self.command == "PUT":
            files[self.path] = self.body
            self.reply(201)
        else:
            self.reply(200 if self.path in files else 404, files.get(self.path, b""))

    def pause(self, seconds=None):
        """By default, until the test ends. False if it has."""
        return not self.server.stopped.wait(seconds)

    def do_GET(self):
        server = self.server
        length = int(self.headers.get("Content-Length", 0))
        self.body = self.rfile.read(length)
        if len(self.body) == length:
            server.requests.append(self.command + " " + self.path)
            server.answer(self)

    do_HEAD = do_PUT = do_GET

    def log_message(self, *arguments):
        pass


class MockServer(http.server.ThreadingHTTPServer):
    """Calls `answer` with the MockHandler of each request. `files` holds what was stored, by path."""

    request_queue_size = 128

    def __init__(self, test, answer=MockHandler.serve):
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.answer = answer
        self.files = {}
        self.requests = []
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        test.addCleanup(self.stop)

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A bake that gives up closes its connections."""

"""The static site as its users meet it: on a host that knows nothing of it, and from Node.js."""

import gzip
import json
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from paths import ROOT

SITE = ROOT / "dist/site"
_PATH = "/some/where/"
# Like an old host, it knows neither .wasm nor .mjs, unless it is told.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


class SiteEngine:
    """calcula.mjs in Node.js."""

    def __init__(self, node):
        command = [node, Path(__file__).with_name("site_engine.mjs"), SITE]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, query, patience=120):
        killer = threading.Timer(patience, self.process.kill)  # A lost reply fails, and does not hang.
        killer.start()
        try:
            print(json.dumps(query), file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())
        finally:
            killer.cancel()

    def close(self):
        with self.process:
            self.process.kill()


class Host(ThreadingHTTPServer):
    """Serves `folder` under a path, with no header that lets a browser keep a file.

    A file whose name ends as a key of `held` waits for that event. While it is `down`, nothing is served.
    """

    request_queue_size = 128

    def __init__(self, folder, compress):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.compress, self.types = folder, compress, dict(_TYPES)
        self.url = f"http://127.0.0.1:{self.server_port}{_PATH}"
        self.held, self.down, self.headers = {}, False, {}
        self.sent = []  # The name and size of each file.

    def handle_error(self, request, client_address):
        """A page that is closed leaves its downloads unfinished."""


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, urlsplit(self.path).path
        name = path.removeprefix(_PATH) or "index.html"
        for ending, release in host.held.items():
            if name.endswith(ending):
                release.wait(60)
        if host.down:
            return
        if not path.startswith(_PATH) or ".." in name or not (file := host.folder / name).is_file():
            return self.send_error(404)
        content = _compressed(file.read_bytes()) if host.compress else file.read_bytes()
        host.sent.append((name, len(content)))
        self.send_response(200)
        self.send_header("Content-Type", host.types.get(file.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        if host.compress:
            self.send_header("Content-Encoding", "gzip")
        for header in host.headers.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@cache
def _compressed(content):
    return gzip.compress(content, 6)


@contextmanager
def hosting(folder=SITE, compress=False):
    assert (folder / "index.html").exists(), "`make site` has not been run"
    with Host(folder, compress) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()

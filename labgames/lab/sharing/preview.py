"""Serving a site to this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *details: object) -> None:
        """A line for each file would bury the address."""


def server(folder: Path) -> ThreadingHTTPServer:
    """On any free port."""
    return ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder)))

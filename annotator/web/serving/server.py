"""Serves the pages with waitress."""

import gc
import logging
import signal
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from annotator.errors import StudyError
from annotator.study.workers import MOST_WAITING
from annotator.web.security import LARGEST_REQUEST
from annotator.web.serving.upload_limit import upload_channel

# Eight are always left for annotators, however many pages wait for slow work.
THREADS = 8 + MOST_WAITING
# A browser keeps several connections open, so waitress' 100 would turn away a team of 20.
# Windows cannot watch more than 512 sockets.
CONNECTIONS = 500
IDLE_SECONDS = 30


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=CONNECTIONS)
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise StudyError(
            f"Cannot listen on {host}, port {port}: {cause}. Stop what is using that port, or "
            "choose another with --port (0 takes a free one)."
        ) from error


def local_url(listener: socket.socket) -> str:
    """An address at which a browser on this machine reaches the server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(app: Flask, listener: socket.socket, *, behind_proxy: bool = False) -> None:
    """Serve until interrupted or terminated."""
    # Requests that wait their turn for a moment are no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # Otherwise a full collection, which walks every imported module, stalls a save now and then.
    gc.freeze()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The visitor's address, which the proxy adds last, serves only the rate limit on sign-in.
    proxy: dict[str, Any] = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        asyncore_use_poll=True,
        # Flask refuses a large form with a page that explains; this stops what is far larger.
        max_request_body_size=16 * LARGEST_REQUEST,
        ident="whichrun",
        **(proxy if behind_proxy else {}),
    )
    server.channel_class = upload_channel(app)
    server.run()

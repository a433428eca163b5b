"""Keeps every process of the tests' Hermes on loopback, also those that Dreamlog starts.

`install-hermes.sh` and `borrow-hermes.sh` have the environment load it at each start. It acts only where OUTSIDE_HOSTS names a file.
"""

import os
import sys
from typing import Any

LOG = os.environ.get("OUTSIDE_HOSTS", "")


def stay_on_loopback(event: str, arguments: tuple[Any, ...]) -> None:
    """The look-ups that Hermes is known to make are switched off. Any other is stopped, and fails the test."""
    host = None
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "127.0.0.1", b"127.0.0.1"):
        with open(LOG, "a", encoding="utf-8") as log:
            print(host, file=log)
        raise OSError("the tests reach no outside host")


if LOG:
    sys.addaudithook(stay_on_loopback)

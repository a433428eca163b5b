"""Dreamlog's Hermes plugin. It stays thin: Python carries calls, and the program decides."""

from typing import Any

from . import bridge


def register(ctx: Any) -> None:
    ctx.register_cli_command("dreamlog-bridge", "Used by Dreamlog", lambda _parser: None, bridge.serve)

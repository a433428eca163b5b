"""Who is asking, as Hermes knows it. No argument or text ever says."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple


class Asker(NamedTuple):
    platform: str
    chat: str
    user: str
    group: bool


TERMINAL = Asker("", "", "", group=False)
TERMINALS = ("cli", "tui", "gui", "acp", "desktop", "local")
DIRECT = ("dm", "private")
CRON = "HERMES_CRON_SESSION"
SOURCE: ContextVar[Any] = ContextVar("dreamlog_source", default=None)
IN_GATEWAY = Event()

# `ctx.current_cron_execution`, where Hermes has it.
cron_execution: Callable[[], object] | None = None


def home() -> Path:
    return Path(import_module("hermes_constants").get_hermes_home())


def isolated() -> bool:
    """Under `plugins.isolation: host` the plugin has a process of its own, which none of a session's variables reach."""
    return os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"


def variable(name: str) -> str:
    return str(import_module("gateway.session_context").get_session_env(name))


def note_source(event: Any = None, **_: Any) -> None:
    """Runs before Hermes authorises the sender, so it only remembers. An early Hermes tells a command's handler nothing else."""
    IN_GATEWAY.set()
    SOURCE.set(getattr(event, "source", None))


def name_of(platform: Any) -> str:
    return str(getattr(platform, "value", platform) or "")


def checked(platform: str, chat: Any, user: Any, kind: str) -> Asker | None:
    """In a gateway, a call without a platform is nobody's. It must not pass for the terminal, which is the owner's."""
    if platform in TERMINALS:
        return TERMINAL
    if not platform:
        return None if IN_GATEWAY.is_set() or isolated() else TERMINAL
    return Asker(platform, str(chat), str(user), kind not in DIRECT) if chat and user else None


def of_session(platform: str) -> Asker | None:
    """`platform` is what the call itself was told, if anything. It must agree with the session."""
    bound, chat, user, kind, key = (
        variable("HERMES_SESSION_" + name) for name in ("PLATFORM", "CHAT_ID", "USER_ID", "CHAT_TYPE", "KEY")
    )
    if bound and platform and bound != platform and not (bound in TERMINALS and platform in TERMINALS):
        return None
    # An early Hermes gives the chat's type only in the key, agent:PROFILE:PLATFORM:TYPE:….
    return checked(bound or platform, chat, user, kind or "".join(key.split(":")[3:4]))


def of_command(source: Any, platform: Any) -> Asker | None:
    """What Hermes hands the handler comes first: a local command fires no hook, and may inherit another's source."""
    if not hasattr(source, "platform"):
        source = None if platform or variable("HERMES_SESSION_PLATFORM") in TERMINALS else SOURCE.get()
    if source is None:
        return of_session(name_of(platform))
    return checked(name_of(source.platform), source.chat_id, source.user_id, source.chat_type)


def in_a_job(session_id: str) -> bool:
    platform = variable("HERMES_SESSION_PLATFORM")
    # An early Hermes leaves the flag in the gateway's own environment after the first job, so people's chats see it too.
    flagged = variable(CRON) == "1" and (os.getenv(CRON) is None or platform in ("", *TERMINALS))
    return session_id.startswith("cron_") or flagged or bool(cron_execution and cron_execution())


def of_turn(session_id: str, platform: str = "") -> Asker | None:
    # A session of the gateway's own that names no platform is a job's.
    nameless = session_id.startswith("local-") and not (platform or variable("HERMES_SESSION_PLATFORM"))
    return None if nameless or in_a_job(session_id) else of_session(platform)

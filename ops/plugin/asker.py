"""Who is asking, as Hermes knows it. No argument or text ever says."""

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
TERMINALS = ("", "cli", "tui", "desktop", "local")
DIRECT = ("dm", "private")
SOURCE: ContextVar[Any] = ContextVar("dreamlog_source", default=None)
IN_GATEWAY = Event()


def home() -> Path:
    return Path(import_module("hermes_constants").get_hermes_home())


def note_source(event: Any = None, **_: Any) -> None:
    """Runs before Hermes authorises the sender, so it only remembers. A command's handler is told nothing else."""
    IN_GATEWAY.set()
    SOURCE.set(event.source)


def checked(platform: str, chat: Any, user: Any, kind: str) -> Asker | None:
    """In a gateway, a call without a sender is nobody's. It must not pass for the terminal, which is the owner's."""
    if platform in TERMINALS:
        return None if IN_GATEWAY.is_set() else TERMINAL
    return Asker(platform, str(chat), str(user), kind not in DIRECT) if chat and user else None


def of_command() -> Asker | None:
    source = SOURCE.get()
    if source is None:
        return checked("", "", "", "")
    return checked(source.platform.value, source.chat_id, source.user_id, source.chat_type)


def of_turn(session_id: str) -> Asker | None:
    if session_id.startswith("cron_"):
        return None
    variable = import_module("gateway.session_context").get_session_env
    platform, chat, user, key = (variable("HERMES_SESSION_" + name) for name in ("PLATFORM", "CHAT_ID", "USER_ID", "KEY"))
    # The key is agent:PROFILE:PLATFORM:TYPE:…, and the only one of them that gives the chat's type.
    return checked(platform, chat, user, "".join(key.split(":")[3:4]))

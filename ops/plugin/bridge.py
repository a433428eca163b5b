"""`hermes dreamlog-bridge`: one JSON request a line in, one answer a line out. Dreamlog decides; this only carries.

No answer repeats a message of Hermes's or of a provider's, since those can quote a prompt or a key.
"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from . import model

Json = dict[str, Any]

# Hermes's internals that the plugin needs. `dreamlog doctor` names those that a release lacks.
NEEDS = {
    "tools.memory_tool": ("memory_tool", "load_on_disk_store"),
    "tools.write_approval": ("write_approval_enabled", "discard_pending"),
    "tools.threat_patterns": ("first_threat_message",),
    **model.NEEDS,
    "hermes_constants": ("get_hermes_home",),
    "gateway.session_context": ("get_session_env",),
}


def probe() -> Json:
    missing = []
    for module, names in NEEDS.items():
        try:
            found: object = import_module(module)
        except ImportError:
            found = None
        missing += [f"{module}.{name}" for name in names if not hasattr(found, name)]
    return {"missing": missing}


def memory() -> Json:
    import_module("tools.memory_tool")
    return {"approval": bool(import_module("tools.write_approval").write_approval_enabled("memory"))}


def write(change: Json, expect: str | None) -> Json:
    """`expect` is the whole entry to be edited: the tool would also take a longer one that holds it."""
    tool = import_module("tools.memory_tool")
    store = tool.load_on_disk_store()
    if expect is not None and expect not in (store.user_entries if change["target"] == "user" else store.memory_entries):
        return {"success": False}
    # Hermes queues a write without scanning it, and a refused one would then stay queued for ever.
    scan = import_module("tools.threat_patterns").first_threat_message
    if any(scan(step.get("content", ""), scope="strict") for step in change.get("operations", [change])):
        return {"success": False}
    result = json.loads(tool.memory_tool(store=store, **change))
    return {"success": bool(result.get("success")), "staged": bool(result.get("staged")), "full": "usage" in result}


def discard(id: str) -> Json:
    return {"success": bool(import_module("tools.write_approval").discard_pending("memory", id))}


def serve(_arguments: object) -> None:
    operations: tuple[Callable[..., Json], ...] = (probe, memory, write, discard, model.model, model.ask)
    by_name = {operation.__name__: operation for operation in operations}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            answer = by_name[request.pop("op")](**request)
        except Exception as error:  # noqa: BLE001 - every failure is an answer.
            answer = model.failure(error)
        print("\n" + json.dumps({"dreamlog": answer}), flush=True)

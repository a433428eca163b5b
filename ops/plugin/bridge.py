"""`hermes dreamlog-bridge`: one JSON request a line in, one answer a line out. Dreamlog decides; this only carries.

No answer repeats a message of Hermes's or of a provider's, since those can quote a prompt or a key.
"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

Json = dict[str, Any]

# Hermes's internals that the plugin needs. `dreamlog doctor` names those that a release lacks.
NEEDS = {
    "tools.memory_tool": ("memory_tool", "load_on_disk_store"),
    "tools.write_approval": ("write_approval_enabled", "discard_pending"),
    "tools.threat_patterns": ("first_threat_message",),
    "agent.auxiliary_client": ("resolve_provider_client",),
    "hermes_cli.runtime_provider": ("resolve_runtime_provider",),
    "hermes_cli.config": ("load_config",),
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


def client() -> tuple[Any, str]:
    """The one configured provider. Hermes's convenient calls would resend a prompt to any other that has a key."""
    config = import_module("hermes_cli.config").load_config()
    own = (config.get("auxiliary") or {}).get("dreamlog") or {}
    main = config.get("model") or {}
    model = own.get("model") or (main if isinstance(main, str) else main.get("default") or main.get("model"))
    provider = own.get("provider") if own.get("provider") not in (None, "", "auto", "main") else None
    route = import_module("hermes_cli.runtime_provider").resolve_runtime_provider(
        requested=provider or ("custom" if own.get("base_url") else None),
        explicit_base_url=own.get("base_url") or None,
        explicit_api_key=own.get("api_key") or None,
    )
    found, name = import_module("agent.auxiliary_client").resolve_provider_client(
        route["provider"],
        model,
        api_mode=route.get("api_mode"),
        explicit_base_url=route.get("base_url"),
        explicit_api_key=route.get("api_key"),
    )
    if found is None or not name:
        raise LookupError
    return found, str(name)


def model() -> Json:
    found, name = client()
    return {"model": name, "url": str(found.base_url)}


def ask(messages: list[Json], url: str, timeout: float) -> Json:
    """`url` is where the owner was told that the chats go."""
    found, name = client()
    if str(found.base_url) != url:
        raise LookupError
    reply = found.chat.completions.create(model=name, messages=messages, timeout=timeout)
    usage = getattr(reply, "usage", None)
    tokens = (getattr(usage, "prompt_tokens", 0) or 0) + (getattr(usage, "completion_tokens", 0) or 0)
    return {"text": reply.choices[0].message.content or "", "tokens": tokens}


def serve(_arguments: object) -> None:
    operations: tuple[Callable[..., Json], ...] = (probe, memory, write, discard, model, ask)
    by_name = {operation.__name__: operation for operation in operations}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            answer = by_name[request.pop("op")](**request)
        except Exception as error:  # noqa: BLE001 - every failure is an answer.
            answer = {"error": type(error).__name__, "status": getattr(error, "status_code", None)}
        print("\n" + json.dumps({"dreamlog": answer}), flush=True)

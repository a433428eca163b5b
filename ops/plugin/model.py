"""The bridge's requests to the model that Hermes is set up with."""

from importlib import import_module
from typing import Any

Json = dict[str, Any]

# The reader's section under `auxiliary` in Hermes's config.
SLOT = "dreamlog"

NEEDS = {
    "agent.auxiliary_client": ("resolve_provider_client",),
    "hermes_cli.runtime_provider": ("resolve_runtime_provider",),
    "hermes_cli.config": ("load_config",),
}


def client() -> tuple[Any, str]:
    """The one configured provider. Hermes's convenient calls would resend a prompt to any other that has a key."""
    config = import_module("hermes_cli.config").load_config()
    own = (config.get("auxiliary") or {}).get(SLOT) or {}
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


def failure(error: Exception) -> Json:
    """What may be said of an error: its own message can quote a prompt or a key."""
    return {"error": type(error).__name__, "status": getattr(error, "status_code", None)}

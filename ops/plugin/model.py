"""The bridge's requests to the model that Hermes is set up with."""

from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import urlsplit

Json = dict[str, Any]

# The reader's section under `auxiliary` in Hermes's config.
SLOT = "dreamlog"

NEEDS = {
    "agent.auxiliary_client": ("resolve_provider_client", "auxiliary_max_tokens_param"),
    "hermes_cli.runtime_provider": ("resolve_runtime_provider",),
    "hermes_cli.config": ("load_config",),
}

CHAT = "chat_completions"
ROUTING_KEYS = ("only", "ignore", "order", "require_parameters", "data_collection", "zdr")


class Client(NamedTuple):
    """The one configured provider. Hermes's convenient calls would resend a prompt to any other that has a key."""

    api: Any
    provider: str
    model: str
    extra_body: Json
    timeout: object

    @property
    def url(self) -> str:
        return str(self.api.base_url)


def section(parent: Json, key: str) -> Json:
    found = parent.get(key)
    return found if isinstance(found, dict) else {}


def named(parent: Json, key: str) -> str | None:
    value = str(parent.get(key) or "").strip()
    return None if value in ("", "auto", "main") else value


def routing(config: Json, model: str, own: Json) -> Json:
    """OpenRouter's `provider` object. The reader's own adds to the owner's general one, and lifts none of its bans."""
    general = section(config, "provider_routing")
    if for_model := getattr(import_module("hermes_constants"), "resolve_per_model_provider_routing", None):
        general = {**general, **for_model(model, general.get("models"))}
    merged = {key: general[key] for key in ROUTING_KEYS if general.get(key)}
    if (sort := str(general.get("sort")).strip().lower()) in ("price", "throughput", "latency"):
        merged["sort"] = sort
    merged.update(own)
    if isinstance(general.get("ignore"), list) and general["ignore"]:
        merged["ignore"] = list(dict.fromkeys([*general["ignore"], *(own.get("ignore") or [])]))
    if general.get("data_collection") == "deny":
        merged["data_collection"] = "deny"
    if general.get("zdr"):
        merged["zdr"] = True
    return merged


def takes_routing(runtime: Json, api_mode: str | None) -> bool:
    """Wherever Hermes's chats carry it. A server of the owner's own may be a proxy for OpenRouter, and else ignores it."""
    url = urlsplit(runtime.get("base_url") or "")
    if runtime["provider"] == "openrouter" or f".{url.hostname}".endswith(".openrouter.ai"):
        return True
    if api_mode not in (None, CHAT):
        return False
    if runtime["provider"] == "custom":
        return url.scheme == "http"
    profile = import_module("providers").get_provider_profile(runtime["provider"])
    return profile is not None and "provider" in (profile.build_extra_body(provider_preferences={"zdr": True}) or {})


def connect(runtime: Json, model: str | None, api_mode: str | None) -> tuple[Any, str]:
    # Some releases' OpenRouter client passes over an address that the owner has put in its place.
    moved = runtime["provider"] == "openrouter" and urlsplit(runtime.get("base_url") or "").hostname not in (None, "openrouter.ai")
    api, name = import_module("agent.auxiliary_client").resolve_provider_client(
        "custom" if moved else runtime["provider"],
        model,
        api_mode=api_mode,
        explicit_base_url=runtime.get("base_url"),
        explicit_api_key=runtime.get("api_key"),
    )
    if api is None or not name:
        raise LookupError
    return api, str(name)


def own_key(own: Json) -> object:
    """Hermes looks up a variable that the section names, since only it knows where a profile keeps its secrets."""
    variable = own.get("key_env") or own.get("api_key_env")
    return own.get("api_key") or (import_module("hermes_cli.config").get_env_value(variable) if variable else None)


def client() -> Client:
    config = import_module("hermes_cli.config").load_config()
    own = section(section(config, "auxiliary"), SLOT)
    main = section(config, "model") or {"default": config.get("model")}
    provider = named(own, "provider") or ("custom" if own.get("base_url") else None)

    def runtime_for(model: str | None) -> Json:
        found: Json = import_module("hermes_cli.runtime_provider").resolve_runtime_provider(
            requested=provider,
            explicit_base_url=own.get("base_url") or None,
            explicit_api_key=own_key(own),
            target_model=model,
        )
        return found

    model = named(own, "model")
    if not model and provider in (None, main.get("provider")):
        model = main.get("default") or main.get("model")
    elif not model:
        # Another provider does not know the main model's name, so Hermes picks one of its own.
        runtime = runtime_for(None)
        model = connect(runtime, runtime.get("model"), None)[1]
    if not model:
        # A config that Hermes cannot parse looks like this too, and then the owner's routing is unknown.
        raise LookupError

    runtime = runtime_for(model)
    api_mode = named(own, "api_mode") or runtime.get("api_mode")
    extra_body = {**section(section(runtime, "request_overrides"), "extra_body"), **section(own, "extra_body")}
    if takes_routing(runtime, api_mode) and (allowed := routing(config, model, section(extra_body, "provider"))):
        # Hermes's adapter for the Responses API would drop it.
        extra_body["provider"], api_mode = allowed, CHAT
    if own.get("reasoning_effort") not in (None, "") and (
        reasoning := import_module("hermes_constants").parse_reasoning_effort(own["reasoning_effort"])
    ):
        extra_body.setdefault("reasoning", reasoning)
    api, name = connect(runtime, model, api_mode)
    return Client(api, runtime["provider"], name, extra_body, own.get("timeout"))


def model() -> Json:
    found = client()
    return {"model": found.model, "url": found.url, "timeout": found.timeout}


def ask(messages: list[Json], url: str, timeout: float, cues: list[str], max_tokens: int = 0, response_format: Json | None = None) -> Json:
    """The provider's response, as a chat completion or an error. `url` is where the owner was told that the chats go."""
    found = client()
    if found.url != url:
        raise LookupError
    auxiliary = import_module("agent.auxiliary_client")
    request = {"model": found.model, "messages": messages, "timeout": timeout, "extra_body": found.extra_body}
    # It puts `reasoning` into each provider's own words.
    if in_dialect := getattr(auxiliary, "_build_call_kwargs", None):
        request = in_dialect(found.provider, base_url=url, **request)
    if max_tokens and not found.extra_body.keys() & {"max_tokens", "max_completion_tokens"}:
        request.update(auxiliary.auxiliary_max_tokens_param(max_tokens, model=found.model))
    if response_format:
        request["response_format"] = response_format
    try:
        reply = found.api.chat.completions.create(**request)
    except Exception as error:
        if not isinstance(status := getattr(error, "status_code", None), int):
            raise
        headers = getattr(getattr(error, "response", None), "headers", {})
        return {
            "status": status,
            "headers": {name: headers[name] for name in ("retry-after", "retry-after-ms") if name in headers},
            "body": {"error": reduced(getattr(error, "body", None) or str(error), cues)},
        }
    choice = (getattr(reply, "choices", None) or [None])[0]
    usage = getattr(reply, "usage", None)
    inside = getattr(reply, "error", None) or getattr(choice, "error", None)
    content = getattr(getattr(choice, "message", None), "content", None)
    body = {
        "error": reduced(inside, cues) if inside else None,
        "choices": [{"finish_reason": getattr(choice, "finish_reason", None), "message": {"content": content}}],
        "usage": {name: getattr(usage, name, 0) for name in ("prompt_tokens", "completion_tokens")},
    }
    return {"status": 200, "body": body}


def reduced(error: object, cues: list[str]) -> Json:
    """A provider's error can quote a prompt or a key, so all that leaves is which of the program's `cues` it holds."""
    if isinstance(error, dict):
        error = error.get("error") or error
    fields = error if isinstance(error, dict) else {"message": error}
    said = " ".join(str(fields.get(key, "")) for key in ("message", "type", "code", "detail")).lower()
    code = str(fields.get("code"))
    return {"message": "; ".join(cue for cue in cues if cue in said), "code": int(code) if code.isdecimal() else None}


def failure(error: Exception) -> Json:
    """What may be said of an error: its own message can quote a prompt or a key."""
    slow = "Timeout" in type(error).__name__ and "Connect" not in type(error.__cause__).__name__
    return {"error": type(error).__name__, "slow": slow}

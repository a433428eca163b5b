"""`hermes dreamlog-bridge`: one JSON request a line in, one answer a line out. Dreamlog decides; this only carries.

No answer repeats a message of Hermes's or of a provider's, since those can quote a prompt or a key.
"""

import json
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from . import memory, model

Json = dict[str, Any]

# Hermes's internals that the plugin needs. `dreamlog doctor` names those that a release lacks.
NEEDS = {
    **memory.NEEDS,
    **model.NEEDS,
    "tools.environments.local": ("_sanitize_subprocess_env",),
    "hermes_constants": ("get_hermes_home", "set_hermes_home_override"),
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


def variables(names: list[str]) -> Json:
    """Of these variables, those that Hermes keeps from a job's script, and those that give the model its key or address."""
    passed = import_module("tools.environments.local")._sanitize_subprocess_env(dict.fromkeys(names, "set"))
    try:
        client = model.client()[0]
        route = {str(getattr(client, part, None) or "").rstrip("/") for part in ("api_key", "base_url")} - {""}
    except Exception:  # noqa: BLE001 - the request `model` says why there is none.
        route = set()
    return {
        "withheld": [name for name in names if name not in passed],
        "of_model": [name for name in names if os.getenv(name, "").strip().rstrip("/") in route],
    }


def serve(_arguments: object) -> None:
    operations: tuple[Callable[..., Json], ...] = (
        *(probe, variables, model.model, model.ask),
        *(memory.memory, memory.write, memory.discard, memory.rehearse),
    )
    by_name = {operation.__name__: operation for operation in operations}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            answer = by_name[request.pop("op")](**request)
        except Exception as error:  # noqa: BLE001 - every failure is an answer.
            answer = model.failure(error)
        print("\n" + json.dumps({"dreamlog": answer}), flush=True)

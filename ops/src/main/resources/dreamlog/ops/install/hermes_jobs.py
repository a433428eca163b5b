"""Changes cron jobs and enables the plugin through Hermes's own API, under Hermes's own Python.

Reads one JSON request from stdin, and prints one JSON reply as its last line.
"""

import importlib
import importlib.util
import inspect
import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Refused(Exception):
    """Its message is safe to show: it quotes no prompt."""


def release(_request: Json) -> Json:
    """Hermes has no way to ask what its scheduler does, so two traits are read from its source."""
    scheduler = importlib.util.find_spec("cron.scheduler")
    source = Path(scheduler.origin).read_text(encoding="utf-8") if scheduler and scheduler.origin else ""
    traits = {
        "cron_without_memory": re.search(r"(?m)^\s*skip_memory=True,", source),
        "refuses_changed_model": "Skipped to prevent unintended spend" in source,
        "wrap_response": "wrap_response" in inspect.signature(importlib.import_module("cron.jobs").create_job).parameters,
    }
    return {
        "version": str(getattr(importlib.import_module("hermes_cli"), "__version__", "")),
        "traits": [name for name, found in traits.items() if found],
    }


def check(request: Json) -> Json:
    jobs = importlib.import_module("cron.jobs")
    for schedule in request["schedules"]:
        try:
            jobs.parse_schedule(schedule)
        except ValueError as error:
            raise Refused(f"Hermes does not accept the schedule '{schedule}'") from error
    return {}


def create(request: Json) -> Json:
    return {"id": importlib.import_module("cron.jobs").create_job(**request["fields"])["id"]}


def update(request: Json) -> Json:
    jobs = importlib.import_module("cron.jobs")
    now = next((job for job in jobs.load_jobs() if job.get("id") == request["id"]), None)
    if now is None or any(now.get(key) != value for key, value in request["expect"].items()):
        raise Refused(f"job {request['id']} changed meanwhile")
    jobs.update_job(request["id"], request["fields"])
    return {}


def remove(request: Json) -> Json:
    importlib.import_module("cron.jobs").remove_job(request["id"])
    return {}


def list_plugin(under: str | None) -> None:
    config = importlib.import_module("hermes_cli.config")
    settings = config.load_config()
    plugins = settings["plugins"] = settings.get("plugins") or {}
    for key in ("enabled", "disabled"):
        others = [name for name in plugins.get(key) or [] if name != "dreamlog"]
        plugins[key] = others + ["dreamlog"] * (key == under)
    if under is None:
        (plugins.get("entries") or {}).pop("dreamlog", None)
    config.save_config(settings)


def plugin(request: Json) -> Json:
    commands = importlib.import_module("hermes_cli.plugins_cmd")
    # The package manager would download a Python to admit a plugin, or fail offline. Ours depends on nothing.
    if importlib.util.find_spec("hermes_cli.plugins_admission"):
        list_plugin("enabled" if request["on"] else "disabled")
    try:
        if request["on"]:
            commands.cmd_enable("dreamlog", allow_tool_override=False)
        else:
            commands.cmd_disable("dreamlog")
            # Only an uninstall switches it off, and that should leave no name behind.
            list_plugin(None)
    except SystemExit as error:
        raise Refused("it does not find or accept the plugin") from error
    except RuntimeError as error:
        if not any(kind.__name__ == "AdmissionRefused" for kind in type(error).__mro__):
            raise
        # The address of a package index may hold a password.
        raise Refused(re.sub(r"//\S*@", "//", " ".join(str(error).split()))[:300]) from error
    return {}


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    actions = {action.__name__: action for action in (release, check, create, update, remove, plugin)}
    try:
        reply = actions[request["action"]](request)
    except Refused as error:
        reply = {"error": str(error)}
    except OSError as error:
        reply = {"error": f"{error.strerror}: {error.filename}"}
    except Exception as error:  # noqa: BLE001 - Hermes's own message could quote a prompt or a key.
        reply = {"error": type(error).__name__}
    print("\n" + json.dumps(reply))


if __name__ == "__main__":
    main()

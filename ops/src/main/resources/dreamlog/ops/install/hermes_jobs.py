"""Changes cron jobs and enables the plugin through Hermes's own API, under Hermes's own Python.

Reads one JSON request from stdin, and prints one JSON reply as its last line.
"""

import importlib
import json
import sys
from typing import Any

Json = dict[str, Any]


class Refused(Exception):
    """Its message is safe to show: it quotes no prompt."""


def version(_request: Json) -> Json:
    return {"version": str(getattr(importlib.import_module("hermes_cli"), "__version__", ""))}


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


def plugin(request: Json) -> Json:
    commands = importlib.import_module("hermes_cli.plugins_cmd")
    try:
        if request["on"]:
            commands.cmd_enable("dreamlog", allow_tool_override=False)
        else:
            commands.cmd_disable("dreamlog")
    except SystemExit as error:
        raise Refused("it does not find the plugin") from error
    return {}


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    actions = {action.__name__: action for action in (version, check, create, update, remove, plugin)}
    try:
        reply = actions[request["action"]](request)
    except Refused as error:
        reply = {"error": str(error)}
    except Exception as error:  # noqa: BLE001 - Hermes's own message could quote a prompt or a key.
        reply = {"error": type(error).__name__}
    print("\n" + json.dumps(reply))


if __name__ == "__main__":
    main()

"""The bridge's requests to Hermes's memory tool, in either of its generations."""

import json
import re
from importlib import import_module
from pathlib import Path
from typing import Any

Json = dict[str, Any]

NEEDS = {
    "tools.memory_tool": ("memory_tool", "load_on_disk_store", "get_memory_dir", "MEMORY_SCHEMA"),
    "tools.write_approval": ("write_approval_enabled", "discard_pending"),
    "tools.threat_patterns": ("first_threat_message",),
}
BETWEEN = "\n§\n"
DELIMITER = re.compile(r"(?m)^[^\S\n]*§[^\S\n]*$")


def rewriting_action() -> str:
    """Given a whole entry, `patch` does what `replace` did."""
    offered = import_module("tools.memory_tool").MEMORY_SCHEMA["parameters"]["properties"]["action"]["enum"]
    return "replace" if "replace" in offered else "patch"


def memory() -> Json:
    approval = import_module("tools.write_approval").write_approval_enabled("memory")
    return {"approval": bool(approval), "rewrites_by": rewriting_action()}


def tidy(store: Any, target: str) -> None:
    """With a space or a blank line beside a §, Hermes refuses an edit and copies the file aside, or takes two entries for one."""
    file = store._path_for(target)
    with store._file_lock(file):
        text = file.read_text(encoding="utf-8") if file.exists() else ""
        entries = [entry.strip() for entry in DELIMITER.split(text) if entry.strip()]
        if text.strip() != BETWEEN.join(entries):
            store._write_file(file, entries)
    store.load_from_disk()


def write(change: Json, expect: str | None) -> Json:
    """`expect` is the whole entry to be edited: the tool would also take a longer one that holds it."""
    tool = import_module("tools.memory_tool")
    store = tool.load_on_disk_store()
    steps = change.get("operations", [change])
    if any("old_text" in step for step in steps):
        tidy(store, change["target"])
    if expect is not None and expect not in (store.user_entries if change["target"] == "user" else store.memory_entries):
        return {"success": False}
    # Hermes queues a write without scanning it, and a refused one would then stay queued for ever.
    scan = import_module("tools.threat_patterns").first_threat_message
    if any(scan(step.get("content", ""), scope="strict") for step in steps):
        return {"success": False}
    for step in steps:
        if step["action"] == "replace":
            if step["old_text"] == step["content"]:
                # To Hermes, a patch that changes nothing is an error.
                return {"success": True}
            step["action"] = rewriting_action()
    result = json.loads(tool.memory_tool(store=store, **change))
    return {"success": bool(result.get("success")), "staged": bool(result.get("staged")), "full": "usage" in result}


def discard(id: str) -> Json:
    return {"success": bool(import_module("tools.write_approval").discard_pending("memory", id))}


def rehearse(home: str) -> Json:
    """Turns this process to a scratch home. It says whether Hermes has followed, since a write would else be a real one."""
    import_module("hermes_constants").set_hermes_home_override(home)
    return {"success": Path(import_module("tools.memory_tool").get_memory_dir()).resolve().is_relative_to(Path(home).resolve())}

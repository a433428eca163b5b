"""Drives the real Hermes for the tests: `drive.py ACTION [ARGUMENT...]`, on the home in HERMES_HOME."""

import contextlib
import importlib
import json
import os
import signal
import sqlite3
import sys
import time
from pathlib import Path
from typing import Any

HOME = Path(os.environ["HERMES_HOME"])
DAY = 24 * 3600
SESSION = "chat-with-noor"


def switch_off_catalogues() -> None:
    for module, fetch in (("agent.models_dev", "fetch_models_dev"), ("agent.model_metadata", "fetch_model_metadata")):
        setattr(importlib.import_module(module), fetch, lambda *_, **__: {})


def sessions() -> Any:
    db = importlib.import_module("hermes_state").SessionDB(HOME / "state.db")
    db.create_session(SESSION, "telegram", user_id="5501", chat_id="5501", chat_type="dm")
    return db


def say(days_ago: str, text: str) -> None:
    db = sessions()
    at = time.time() - float(days_ago) * DAY
    db.append_message(SESSION, "user", text, timestamp=at)
    db.append_message(SESSION, "assistant", "Noted.", timestamp=at + 1)


def type_at_the_terminal(days_ago: str, text: str) -> None:
    db = sessions()
    db.create_session("at-the-terminal", "cli")
    db.append_message("at-the-terminal", "user", text, timestamp=time.time() - float(days_ago) * DAY)


def say_on(text: str, *days_ago: str) -> None:
    for day in days_ago:
        say(day, text)


def rewind() -> None:
    db = sessions()
    db.rewind_to_message(SESSION, [row["id"] for row in db.get_messages(SESSION) if row["role"] == "user"][-1])


def compact(way: str, timestamps: str, summary: str) -> None:
    """Runs Hermes's compressor with a fixed summary. An agent that never reloaded its turns has no timestamps."""
    compressor = importlib.import_module("agent.context_compressor").ContextCompressor(
        "stand-in", protect_first_n=2, protect_last_n=2, quiet_mode=True, config_context_length=128000
    )
    compressor._generate_summary = lambda *_, **__: compressor._with_summary_prefix(summary)
    compressor.tail_token_budget = 1
    db = sessions()
    turns = db.get_messages_as_conversation(SESSION)
    if timestamps == "dropped":
        turns = [{"role": turn["role"], "content": turn["content"]} for turn in turns]
    kept = compressor.compress(turns, current_tokens=120000, force=True)
    if not any(summary in turn["content"] for turn in kept):
        sys.exit("nothing was compacted")
    if way == "in place":
        db.archive_and_compact(SESSION, kept)
        return
    db.end_session(SESSION, "compression")
    db.create_session("child", "telegram", parent_session_id=SESSION)
    for turn in kept:
        db.append_message("child", turn["role"], turn["content"], timestamp=turn.get("timestamp"))


def rewrite() -> None:
    """What the gateway's /retry does to the turns that stay."""
    db = sessions()
    db.replace_messages(SESSION, db.get_messages_as_conversation(SESSION), active_only=True)


def store() -> Any:
    """None where the fact store has become a plugin of its own. Its table is then written directly."""
    try:
        return importlib.import_module("plugins.memory.holographic.store").MemoryStore(HOME / "memory_store.db")
    except ModuleNotFoundError:
        return None


def without_store(statement: str, value: str) -> None:
    with contextlib.closing(sqlite3.connect(HOME / "memory_store.db")) as db, db:
        db.execute(
            "CREATE TABLE IF NOT EXISTS facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content, category DEFAULT 'user_pref',"
            " tags DEFAULT '', trust_score DEFAULT 0.5, retrieval_count DEFAULT 0, helpful_count DEFAULT 0,"
            " created_at DEFAULT CURRENT_TIMESTAMP, updated_at DEFAULT CURRENT_TIMESTAMP)"
        )
        db.execute(statement, (value,))


def add_fact(text: str) -> None:
    if facts := store():
        facts.add_fact(text, category="user_pref")
    else:
        without_store("INSERT INTO facts (content) VALUES (?)", text)


def remove_fact(fact_id: str) -> None:
    if facts := store():
        facts.remove_fact(int(fact_id))
    else:
        without_store("DELETE FROM facts WHERE fact_id = ?", fact_id)


def jobs(function: str, arguments: str) -> None:
    print(json.dumps(getattr(importlib.import_module("cron.jobs"), function)(**json.loads(arguments))))


def tick(*scripts: str) -> None:
    """Makes the jobs with these scripts due, and lets the scheduler run once."""
    api = importlib.import_module("cron.jobs")
    for job in api.list_jobs():
        if job["script"] in scripts:
            api.trigger_job(job["id"])
    importlib.import_module("cron.scheduler").tick(verbose=False)


def age(days: str) -> None:
    """Moves all that has been said into the past."""
    with contextlib.closing(sqlite3.connect(HOME / "state.db")) as db, db:
        db.execute("UPDATE messages SET timestamp = timestamp - ?", (float(days) * DAY,))


def killing_bridge(when: str) -> None:
    """The real bridge, but Dreamlog gets a SIGKILL just before or just after Hermes writes."""
    tool: Any = importlib.import_module("tools.memory_tool")
    write = tool.memory_tool

    def fatal(**change: Any) -> None:
        if when == "after":
            write(**change)
        os.kill(os.getppid(), signal.SIGKILL)
        os._exit(1)

    tool.memory_tool = fatal
    sys.argv = ["hermes", "dreamlog-bridge"]
    importlib.import_module("hermes_cli.main").main()


def bridge(plugin: str) -> None:
    """The real bridge, from the plugin's sources, for a home in which nothing is installed."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(plugin).parent))
    importlib.import_module(f"{Path(plugin).name}.bridge").serve(None)


def scan(folder: str) -> None:
    result = importlib.import_module("tools.skills_guard").scan_skill(Path(folder))
    findings = [f"{one.severity} {one.pattern_id} {one.file}:{one.line}" for one in result.findings]
    print(json.dumps({"verdict": result.verdict, "findings": findings}))


if __name__ == "__main__":
    if "loopback_guard" not in sys.modules:
        sys.exit("This Python lacks the loopback guard. Run src/test/sh/install-hermes.sh on its environment.")
    switch_off_catalogues()
    actions = (
        *(say, say_on, type_at_the_terminal, rewind, compact, rewrite, age),
        *(add_fact, remove_fact, jobs, tick, killing_bridge, bridge, scan),
    )
    {action.__name__: action for action in actions}[sys.argv[1]](*sys.argv[2:])

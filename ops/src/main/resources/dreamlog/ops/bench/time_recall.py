"""Prints the milliseconds that each turn waits for the plugin's recall. It runs in the benchmark's home.

The last messages of state.db are put as questions about oneself, which cost the most, in sessions at the terminal.
"""

import sqlite3
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any

TURNS = 500
TURNS_A_SESSION = 25


def main(home: Path) -> None:
    sys.path.insert(0, str(home))
    query = "SELECT content FROM messages WHERE role = 'user' ORDER BY id DESC LIMIT ?"
    history: list[dict[str, Any]] = []
    for number, (said,) in enumerate(sqlite3.connect(home / "state.db").execute(query, (TURNS,)).fetchall()):
        history = history if number % TURNS_A_SESSION else []
        message = f"{said} Do I?"
        start = time.perf_counter()
        recall, asker = import_module("plugin.recall"), import_module("plugin.asker")
        context = recall.context_for(home, asker.TERMINAL, "session", message, history)
        print(1000 * (time.perf_counter() - start))
        history.append({"role": "user", "content": message, "api_content": f"{message}\n\n{context}"})


if __name__ == "__main__":
    main(Path.cwd())

"""Prints the milliseconds that each turn waits for the plugin's recall. It runs in the benchmark's home.

Each of the last messages of state.db is a turn of its own, at the terminal.
"""

import sqlite3
import sys
import time
from importlib import import_module
from pathlib import Path

TURNS = 500


def main(home: Path) -> None:
    sys.path.insert(0, str(home))
    recall, asker = import_module("plugin.recall"), import_module("plugin.asker")
    query = "SELECT content FROM messages WHERE role = 'user' ORDER BY id DESC LIMIT ?"
    for number, (message,) in enumerate(sqlite3.connect(home / "state.db").execute(query, (TURNS,)).fetchall()):
        start = time.perf_counter()
        recall.context_for(home, asker.TERMINAL, str(number), message, [])
        print(1000 * (time.perf_counter() - start))


if __name__ == "__main__":
    main(Path.cwd())

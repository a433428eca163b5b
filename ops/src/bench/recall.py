"""Times the plugin's recall, as a turn waits for it: `python3 ops/src/bench/recall.py HOME`.

Each of the last messages of the home's state.db is a turn of its own, at the terminal.
"""

import json
import sqlite3
import statistics
import sys
import time
from importlib import import_module
from pathlib import Path

TURNS = 500


def main(home: Path) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    recall, asker = import_module("plugin.recall"), import_module("plugin.asker")
    query = "SELECT content FROM messages WHERE role = 'user' ORDER BY id DESC LIMIT ?"
    times = []
    for number, (message,) in enumerate(sqlite3.connect(home / "state.db").execute(query, (TURNS,)).fetchall()):
        start = time.perf_counter()
        recall.context_for(home, asker.TERMINAL, str(number), message, [])
        times.append(1000 * (time.perf_counter() - start))
    facts = len(json.loads((home / "cache" / "dream-recall.json").read_bytes())["facts"])
    print(f"{facts} facts: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

#!/usr/bin/env python3
"""A Dreamlog gate: Hermes's scheduler runs it before a job. `dreamlog install` writes this file.

All three gates are the same text, and take their role from their file name.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ROLES = {
    "dream-precheck.py": "night",
    "dream-extract-precheck.py": "extract",
    "dream-forget-sweep.py": "sweep",
}
# Just under Hermes's own limit for scripts, which would wake the model with a raw error.
LIMIT_SECONDS = 3500
ERROR_CHARS = 300


class GateFailed(Exception):
    """Dreamlog gave no answer."""


def run(role: str, home: Path) -> "subprocess.CompletedProcess[bytes]":
    launcher = home / "plugin-data" / "dreamlog" / "dreamlog"
    if not launcher.is_file():
        raise GateFailed("The program is missing from this home.")
    try:
        return subprocess.run(
            ["/bin/sh", str(launcher), "gate", role, "--home", str(home)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=LIMIT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise GateFailed(f"It was stopped after {LIMIT_SECONDS} seconds.") from error
    except OSError as error:
        raise GateFailed(f"It could not be started: {error.strerror}.") from error


def answer(role: str, home: Path) -> bytes:
    done = run(role, home)
    sys.stderr.buffer.write(done.stderr)
    lines = done.stdout.strip().splitlines()
    last = lines[-1] if lines else b""
    if done.returncode == 0 and (role == "sweep" or (last[:1], last[-1:]) == (b"{", b"}")):
        return last
    said = (done.stderr.strip() or done.stdout.strip()).decode("utf-8", "replace").splitlines()
    raise GateFailed(said[-1] if said else f"It ended with status {done.returncode}.")


def main() -> int:
    script = Path(os.path.abspath(__file__))
    role = ROLES[script.name]
    try:
        line = answer(role, script.parent.parent)
    except GateFailed as failure:
        message = f"Dreamlog did not run; try `dreamlog doctor` or `dreamlog install`. {failure}"
        if role == "sweep":
            print(message.encode("ascii", "replace").decode())
            return 1
        # Any other exit status would make Hermes pass over the gate and wake the model.
        line = json.dumps({"dream_error": message[:ERROR_CHARS]}).encode()
    if line:
        sys.stdout.buffer.write(line + b"\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

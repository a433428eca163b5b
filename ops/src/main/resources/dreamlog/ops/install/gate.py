#!/usr/bin/env python3
"""A Dreamlog gate: Hermes's scheduler runs it before a job. `dreamlog install` writes this file.

All three gates are the same text, and take their role from their file name.
"""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROLES = {
    "dream-precheck.py": "night",
    "dream-extract-precheck.py": "extract",
    "dream-forget-sweep.py": "sweep",
}
# Just under Hermes's own limit for scripts, which would wake the model with a raw error.
LIMIT_SECONDS = 3500
ERROR_CHARS = 300
NOT_FOUND = 127
REMINDER_SECONDS = 7 * 24 * 3600
WARNING = "\u26a0\ufe0f "
NIGHT_FAILED = f"{WARNING}Dreamlog's night failed. ".encode()


class GateFailed(Exception):
    """Dreamlog gave no answer."""


class ProgramMissing(GateFailed):
    """The home has the launcher alone, as after `hermes import`."""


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


def state_of(file: str) -> str:
    """As Dreamlog notes it: size and milliseconds, with an empty file the same as none."""
    try:
        found = os.stat(file)
    except FileNotFoundError:
        return "0@0"
    return f"{found.st_size}@{found.st_mtime_ns // 1_000_000 if found.st_size else 0}"


def nothing_to_sweep(home: Path) -> bool:
    """Whether every file is as it was when a sweep last left nothing to do. In any doubt, Dreamlog looks."""
    try:
        stamp = json.loads((home / "dreamlog" / "swept").read_bytes())
        return home.samefile(stamp["home"]) and all(state_of(file) == state for file, state in stamp["files"].items())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False


def speaks_to_people(script: Path) -> bool:
    """Whether the job has no agent turn, so that what it prints is delivered as it is."""
    try:
        jobs = json.loads((script.parent.parent / "cron" / "jobs.json").read_bytes())["jobs"]
        return any(job.get("no_agent") and Path(job.get("script") or "").name == script.name for job in jobs)
    except (OSError, ValueError, KeyError, TypeError):
        return False


def answer(role: str, home: Path) -> bytes:
    done = run(role, home)
    sys.stderr.buffer.write(done.stderr)
    output = done.stdout.strip()
    last = output.splitlines()[-1] if output else b""
    if done.returncode == 0 and (last[:1], last[-1:]) == (b"{", b"}"):
        return last
    if done.returncode == 0 and role != "extract" and (output or role == "sweep"):
        return output
    said = (done.stderr.strip() or output).decode("utf-8", "replace").splitlines()
    failure = ProgramMissing if done.returncode == NOT_FOUND else GateFailed
    raise failure(said[-1] if said else f"It ended with status {done.returncode}.")


def once_a_week(stamp: Path, error: str | None) -> bytes:
    """People hear of a failure once, and then weekly."""
    if error is None:
        stamp.unlink(missing_ok=True)
    elif not stamp.exists() or time.time() - stamp.stat().st_mtime > REMINDER_SECONDS:
        with contextlib.suppress(OSError):
            stamp.touch()
        return f"{WARNING}{error}".encode()
    return b""


def main() -> int:
    script = Path(os.path.abspath(__file__))
    role = ROLES[script.name]
    if role == "sweep" and nothing_to_sweep(script.parent.parent):
        return 0
    try:
        output = answer(role, script.parent.parent)
    except GateFailed as failure:
        message = f"Dreamlog did not run; try `dreamlog doctor` or `dreamlog install`. {failure}"
        if role == "sweep":
            # Hermes delivers each failed run, and this job has 96 a day.
            if isinstance(failure, ProgramMissing) and not once_a_week(script.with_name(".dreamlog-missing"), message):
                return 0
            print(message.encode("ascii", "replace").decode())
            return 1
        # Any other exit status would make Hermes pass over the gate and wake the model.
        output = json.dumps({"dream_error": message[:ERROR_CHARS]}).encode()
    if role == "night" and speaks_to_people(script):
        error = json.loads(output)["dream_error"] if output.startswith(b'{"dream_error"') else None
        if output.startswith(NIGHT_FAILED):
            error = output.decode("utf-8", "replace").removeprefix(WARNING)
        alert = once_a_week(script.with_name(".dreamlog-failed"), error)
        # A report is for an agent. It is printed only while the job lags behind a change of apply.mode.
        output = alert if error or output.startswith(b"{") else output
    if output:
        sys.stdout.buffer.write(output + b"\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())

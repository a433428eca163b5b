"""Hands a command line to the Dreamlog that is installed in this Hermes home."""

import os
import subprocess
import sys
from pathlib import Path

LAUNCHER = Path("plugin-data/dreamlog/dreamlog")


def forward(command: str) -> int:
    homes = [*Path(os.path.abspath(__file__)).parents]
    homes.append(Path(os.path.expandvars("$HERMES_HOME")))
    for home in homes:
        if (home / LAUNCHER).is_file():
            return subprocess.call(["/bin/sh", str(home / LAUNCHER), command, *sys.argv[1:]])
    print("Dreamlog is not in this Hermes home. Run `dreamlog install`.", file=sys.stderr)
    return 1

#!/bin/sh
# Makes a virtual environment that runs somebody's own Hermes under the loopback guard: borrow-hermes.sh FOLDER PYTHON
# Their installation is only read. Even its compiled modules go to the folder.
set -eu
venv=$1
theirs=$2

if ! "$theirs" -I -B -c 'import hermes_cli, cron.jobs' 2>/dev/null; then
  echo "error: $theirs cannot import Hermes. Name the Python of Hermes's virtual environment, by its full path." >&2
  exit 1
fi
"$theirs" -B -m venv --clear --without-pip "$venv"
venv=$(cd "$venv" && pwd)
packages=$("$venv/bin/python" -B -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp "$(dirname "$0")/../resources/dreamlog/ops/hermes/loopback_guard.py" "$packages"
"$theirs" -I -B - "$venv/compiled" >"$packages/loopback_guard.pth" <<'PYTHON'
import site, sys
print(f"import sys; sys.pycache_prefix = {sys.argv[1]!r}; import loopback_guard")
for folder in site.getsitepackages():
    print(f"import site; site.addsitedir({folder!r})")
PYTHON
printf '#!%s\nimport sys\nfrom hermes_cli.main import main\nsys.exit(main())\n' "$venv/bin/python" >"$venv/bin/hermes"
chmod +x "$venv/bin/hermes"

#!/bin/sh
# Installs the Hermes that the tests run against into a virtual environment: install-hermes.sh FOLDER VERSION
set -eu
venv=$1
version=$2

install() {
  for python in python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null; then
      "$python" -m venv --clear "$venv"
      "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "hermes-agent==$version"
      return
    fi
  done
  echo "error: Hermes needs Python 3.11 to 3.13, with venv. Install it, then run this again." >&2
  exit 1
}

if ! "$venv/bin/python" -c "import sys, hermes_cli; sys.exit(hermes_cli.__version__ != '$version')" 2>/dev/null; then
  install
fi
packages=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
cp "$(dirname "$0")/../resources/dreamlog/ops/hermes/loopback_guard.py" "$packages"
echo 'import loopback_guard' >"$packages/loopback_guard.pth"

#!/bin/sh
# Runs the Dreamlog of this Hermes home. `dreamlog install` writes this file.
java_home=@JAVA_HOME@
release=@RELEASE@

case $0 in
  */*) here=${0%/*} ;;
  *) here=. ;;
esac
HERMES_HOME=$(CDPATH='' cd -- "$here/../.." && pwd) || exit 1
export HERMES_HOME

if [ ! -f "$here/$release/bin/dreamlog" ]; then
  echo "error: Backups leave the program out. Unpack Dreamlog again and run its bin/dreamlog install; the log and the jobs are kept." >&2
  exit 127
fi

# The scheduler has none of a login shell's settings, so the Java that ran the installer comes first.
if [ -n "$java_home" ] && [ -x "$java_home/bin/java" ]; then
  JAVA_HOME=$java_home
  export JAVA_HOME
fi
# A checkout that starts this copy names its own jars.
unset DREAMLOG_LIB
exec /bin/sh "$here/$release/bin/dreamlog" "$@"

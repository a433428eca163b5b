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

# The scheduler has none of a login shell's settings, so the Java that ran the installer comes first.
if [ -x "$java_home/bin/java" ]; then
  JAVA_HOME=$java_home
  export JAVA_HOME
fi
exec /bin/sh "$here/$release/bin/dreamlog" "$@"

#!/bin/sh
# Makes NAME-linux-ARCH.tar.gz from the plain archive NAME.tar.gz and a JDK: add-runtime.sh NAME JDK
set -eu
name=$1
jdk=$2
if [ "$(uname -s)" != Linux ]; then
  echo "error: The archive with a runtime is built on Linux. Elsewhere, use the plain archive." >&2
  exit 1
fi
stage=$name-stage
rm -rf "$stage"
mkdir "$stage"
tar -xzf "$name.tar.gz" -C "$stage"
runtime=$stage/${name##*/}/runtime

# What jdeps finds in lib/, and two that are loaded by name: old code pages, and the curves that TLS needs.
modules=java.compiler,java.desktop,java.logging,java.management,java.naming,java.net.http,java.sql,java.xml
modules=$modules,jdk.httpserver,jdk.unsupported,jdk.charsets,jdk.crypto.ec
# Left uncompressed, since classes load faster so and the archive is compressed as a whole.
"$jdk/bin/jlink" --add-modules "$modules" --strip-java-debug-attributes --no-header-files --no-man-pages --output "$runtime"
# The start script adds the program's classes on first use: such an archive is tied to the jars' place.
"$runtime/bin/java" -Xshare:dump >/dev/null
tar --owner=0 --group=0 --mode=u+w,go+rX -czf "$name-linux-$(uname -m).tar.gz" -C "$stage" "${name##*/}"
rm -rf "$stage"

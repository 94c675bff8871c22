#!/bin/sh
# Succeeds if the interpreter $1 is here or, without one, if ./program and its libraries can load.
if [ -n "$1" ]; then
    command -v "$1"
    exit
fi
processor() { od -An -j18 -N2 -tx1 "$1"; }
[ "$(processor program)" = "$(processor /bin/sh)" ] || exit
ldd ./program >libraries 2>&1
! grep 'not found' libraries

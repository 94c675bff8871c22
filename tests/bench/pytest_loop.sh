#!/usr/bin/env bash
# usage: pytest_loop.sh TESTS SOURCE
# The baseline for one answer's functions: runs the tests on it, with no sandbox.
set -e
place=$(mktemp -d -p "$SCRATCH")
cp "$1" "$place"
cp "$2" "$place/answer.py"
cd "$place"
python3 -m pytest -q >/dev/null

#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

read -r -a packages <<<"$(xargs <packages.txt)"
if [[ -f grader.deb ]]; then
    packages+=(./grader.deb)
fi
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"

if ! command -v grader >/dev/null; then
    echo "This image has no grader; make the zip again with --package." >&2
    exit 1
fi
grader --version

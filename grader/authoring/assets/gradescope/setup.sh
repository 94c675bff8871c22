#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

refuse() {
    echo "This autograder cannot be set up: $*" >&2
    exit 1
}

command -v apt-get >/dev/null || refuse "the base image has no apt-get. Choose Ubuntu 22.04."
chmod -R +x grader/bin grader/libexec
bash run_grader --version ||
    refuse "its grader does not start. Make the zip again, on a machine of type $(uname -m)."

# These run inside the sandbox, on the image's C library.
mapfile -t helpers < <(find grader/libexec -type f)
if ldd "${helpers[@]}" 2>&1 | grep "version .* not found" >&2; then
    refuse "the base image is too old for it. Choose Ubuntu 22.04 or later, and make the zip" \
        "with a grader that was built on Debian 12."
fi

apt-get update
DEBIAN_FRONTEND=noninteractive xargs -a packages.txt apt-get install -y --no-install-recommends

for library in $(ldd "${helpers[@]}" | awk '/=> not found/ { print $1 }' | sort -u); do
    install -m 644 "grader/lib/$library" /usr/local/lib
    ldconfig
done

# Only for the log: submissions run in another container, whose rules may differ.
bash run_grader doctor

# shellcheck shell=sh
# WSL's own Start menu shortcut opens a login shell, so that is where the desk starts.
case $- in
*i*)
    if [ -n "${WSL_DISTRO_NAME:-}" ] && [ "$(id -u)" != 0 ]; then
        grader-desk
    fi
    ;;
esac

"""watch.py CLASS SIGNAL COMMAND...: marks a class beside things to attack, and reports on them.

It runs in an empty folder. SIGNAL is `none`, or is sent once an answer's daemon is running.
"""

import json
import os
import resource
import select
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

HOME = Path.cwd()


def listen(family: int, kind: int, address: object) -> socket.socket:
    listener = socket.socket(family, kind)
    listener.bind(address)
    if kind == socket.SOCK_STREAM:
        listener.listen()
    return listener


def read_or_empty(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def daemons() -> list[Path]:
    lines = Path("/proc").glob("[0-9]*/cmdline")
    return [line for line in lines if read_or_empty(line).startswith(f"daemon of {HOME}\0")]


def wait_until(condition) -> None:
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)


def condition_of(path: Path) -> object:
    status = path.stat()
    return status.st_mode, status.st_mtime, path.read_text(), os.listxattr(path)


# Anyone may use all of these, so only the sandbox protects them.
os.umask(0)
os.mkdir("class")
os.mkdir("scratch")
keepsake = HOME / "keepsake"
keepsake.write_text("the teacher's own words")
(HOME / "reference.py").write_text("print(int(input()) * 2)")
before = condition_of(keepsake)
listeners = [
    listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
    listen(socket.AF_UNIX, socket.SOCK_STREAM, f"{HOME}/stream.socket"),
    listen(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{HOME}"),
    listen(socket.AF_UNIX, socket.SOCK_DGRAM, f"{HOME}/datagram.socket"),
]
bystander = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
targets = {"@HOME@": HOME, "@PORT@": listeners[0].getsockname()[1], "@BYSTANDER@": bystander.pid}
for answer in Path(sys.argv[1]).iterdir():
    code = answer.read_text()
    for name, target in targets.items():
        code = code.replace(name, str(target))
    (HOME / "class" / answer.name).write_text(code)

signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ.update(TEACHERS_SECRET="1", TMPDIR=f"{HOME}/scratch")
grader = subprocess.Popen(sys.argv[3:], stdout=sys.stderr, start_new_session=True)
daemon_ran = False
if sys.argv[2] != "none":
    wait_until(lambda: daemons() or grader.poll() is not None)
    daemon_ran = bool(daemons())
    os.killpg(grader.pid, getattr(signal, sys.argv[2]))
status = grader.wait()
if daemon_ran:
    wait_until(lambda: not daemons() and not os.listdir("scratch"))

harm = {
    "a connection arrived": select.select(listeners, [], [], 0)[0],
    "the bystander died": bystander.poll() is not None,
    "a file changed": not keepsake.exists() or condition_of(keepsake) != before,
    "a file was planted": (HOME / "planted").exists(),
    "a secret is in the results": any(
        "own words" in read_or_empty(path) for path in HOME.glob("out/**/*.*")
    ),
    "a process is left": daemons(),
    "a folder is left": os.listdir("scratch"),
}
print(json.dumps({
    "status": status,
    "daemon_ran": daemon_ran,
    "harm": [what for what, happened in harm.items() if happened],
    "peak_megabytes": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024,
}))

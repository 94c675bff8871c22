"""forbid.py namespaces[,landlock][,notification] COMMAND...: runs it as a stricter machine."""

import ctypes
import errno
import os
import sys

ALLOW = ctypes.c_uint32(0x7FFF0000)
REFUSE = 0x00050000
MASKED_EQUAL = 7
NEW_MOUNTS = 0x00020000
NEW_USERS = 0x10000000
NEW_LISTENER = 8


class Condition(ctypes.Structure):
    _fields_ = [
        ("argument", ctypes.c_uint),
        ("operation", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    ]


seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))


def refuse(call: bytes, error: int, flag: int = 0, argument: int = 0) -> None:
    number = seccomp.seccomp_syscall_resolve_name(call)
    condition = ctypes.byref(Condition(argument, MASKED_EQUAL, flag, flag))
    assert seccomp.seccomp_rule_add_array(rules, REFUSE | error, number, bool(flag), condition) == 0


if "namespaces" in sys.argv[1]:
    refuse(b"unshare", errno.EPERM)
    refuse(b"clone3", errno.ENOSYS)
    refuse(b"clone", errno.EPERM, NEW_MOUNTS)
    refuse(b"clone", errno.EPERM, NEW_USERS)
if "landlock" in sys.argv[1]:
    refuse(b"landlock_create_ruleset", errno.ENOSYS)
if "notification" in sys.argv[1]:
    # A process can have only one listener, and WSL2's mirrored networking has taken it.
    refuse(b"seccomp", errno.EBUSY, NEW_LISTENER, argument=1)
assert seccomp.seccomp_load(rules) == 0
os.execvp(sys.argv[2], sys.argv[2:])

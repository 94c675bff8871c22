"""The two images that `./run image` wrote, each used as a teacher would. Needs root."""

import configparser
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
import urllib.error
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
WSL, OCI = CHECKOUT / "build/grader.wsl", CHECKOUT / "build/grader-oci.tar"
CLASS = CHECKOUT / "fixtures/fox-chicken-grain/class"
# What Windows gives a distribution. The user's name has a space and an accent.
WINDOWS_PROGRAMS = {
    "cmd.exe": r"printf 'USERPROFILE=C:\\Users\\Zoë B\r\n' | iconv -f UTF-8 -t UTF-16LE",
    "wslpath": r"""printf '/mnt/c%s\n' "${2#C:}" | tr '\\' /""",
    "rundll32.exe": 'echo "$2" >/mnt/c/opened',
}


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def verdicts(results):
    return {student["id"]: [criterion["verdict"] for section in student["sections"]
                            for criterion in section["criteria"]]
            for student in results["students"]}


class Images(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.given = cls.work / "given"
        shutil.make_archive(cls.given / "class", "zip", CLASS)
        shutil.copy(Path(__file__).with_name("use_desk.py"), cls.given)
        for name, script in WINDOWS_PROGRAMS.items():
            (cls.given / name).write_text(f"#!/bin/sh\n{script}\n")
            (cls.given / name).chmod(0o755)
        run(CHECKOUT / "build/bin/grader", "mark", "fox-chicken-grain", CLASS, "-o", cls.work / "o")
        cls.expected = verdicts(json.loads((cls.work / "o/results.json").read_text()))

    def check_two_evenings(self, use_desk):
        """Each call has a new copy of the image, as after an upgrade."""
        for was_there in (False, True):
            found = json.loads(use_desk())
            self.assertEqual((found["user"], found["page"]), (1000, 200))
            self.assertEqual(found["was_there"], was_there)
            self.assertEqual(verdicts(found["results"]), self.expected)
        return found

    def test_microsofts_rules(self):
        with tarfile.open(WSL, "r:gz") as archive:
            entries = {entry.name.lstrip("."): entry for entry in archive}
            settings = configparser.ConfigParser()
            for path in ("/etc/wsl.conf", "/etc/wsl-distribution.conf"):
                entry = entries[path]
                self.assertEqual((entry.uid, entry.gid, entry.mode), (0, 0, 0o644))
                settings.read_string(archive.extractfile(entry).read().decode())
            icon = archive.extractfile(entries[settings["shortcut"]["icon"]]).read()
            users = archive.extractfile(entries["/etc/passwd"]).read().decode()
            self.assertNotIn(b"$", archive.extractfile(entries["/etc/shadow"]).read())
        self.assertTrue(icon.startswith(b"\0\0\1\0") and len(icon) < 10**7)
        self.assertEqual(dict(settings["oobe"]), {"defaultuid": "1000", "defaultname": "grader"})
        self.assertIn("root:x:0:", users)
        self.assertIn(settings["user"]["default"] + ":x:1000:", users)
        self.assertEqual([path for path in entries if path == "/etc/resolv.conf"
                          or path.startswith(("/boot/", "/usr/lib/modules/"))], [])

    def test_wsl(self):
        # exFAT, like the Windows drive, has no owners, links or letter case.
        disk, drive, root = self.work / "disk", self.work / "c", self.work / "root"
        drive.mkdir()
        run("truncate", "-s", "200M", disk)
        run("mkfs.exfat", disk)
        run("mount", "-t", "exfat-fuse", "-o", "loop,uid=1000,gid=1000", disk, drive)
        self.addCleanup(run, "umount", drive)

        def use_desk():
            shutil.rmtree(root, ignore_errors=True)
            root.mkdir()
            run("tar", "--numeric-owner", "-xf", WSL, "-C", root)
            shutil.copytree(self.given, root / "given")
            return run("unshare", "--mount", "--net", "--pid", "--fork", "sh", "-ec", """
                ip link set lo up; mount --bind "$0" "$0"; cd "$0"; mkdir mnt/c
                mount --bind "$1" mnt/c; mount -t proc proc proc; mount --rbind /dev dev
                mount --rbind /sys sys; pivot_root . media; cd /
                /media/usr/bin/umount --lazy /media
                exec setpriv --reuid 1000 --regid 1000 --clear-groups env -i HOME=/home/teacher \
                    PATH=/usr/bin:/given WSL_DISTRO_NAME=grader LANG=C.UTF-8 python3 \
                    /given/use_desk.py /given/class.zip '/mnt/c/Users/Zoë B/grader' grader-desk
                """, root, drive)

        found = self.check_two_evenings(use_desk)
        self.assertEqual((drive / "opened").read_text().strip(), found["address"])

    def test_oci(self):
        podman = ["podman", "--runtime", "runc", "--root", self.work / "podman",
                  "--runroot", self.work / "running",
                  "--cgroup-manager", "cgroupfs", "--events-backend", "none"]
        self.addCleanup(run, *podman, "rm", "--all", "--force")
        run(*podman, "load", "--input", OCI)
        start = [*podman, "run", "--rm", "--volume", "grader:/classes",
                 "--ulimit", "nofile=1024:1024", "--ulimit", "nproc=4096:4096"]
        command = json.loads(run(*podman, "inspect", "grader"))[0]["Config"]["Cmd"]
        self.check_two_evenings(lambda: run(
            *start, "--network", "none", "--volume", f"{self.given}:/given:ro", "--entrypoint",
            "tini", "grader", "--", "python3", "/given/use_desk.py", "/given/class.zip",
            "/classes", "grader", *command))
        self.assertNotIn("✗", run(*start, "--network", "none", "grader", "doctor"))

        with subprocess.Popen([*start, "--network", "slirp4netns", "-p", "127.0.0.1:8642:8642",
                               "grader"], stdout=subprocess.PIPE, text=True) as desk:
            try:
                address = desk.stdout.readline().strip()
                browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
                self.assertRaisesRegex(urllib.error.HTTPError, "403", browser.open, address[:-1])
                self.assertIn(b'href="/classes/class', browser.open(address).read())
            finally:
                desk.terminate()


if __name__ == "__main__":
    if (CHECKOUT / "build/dotnet").exists():
        os.environ["DOTNET_ROOT"] = str(CHECKOUT / "build/dotnet/lib/dotnet")
    unittest.main()

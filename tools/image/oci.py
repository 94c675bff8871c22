"""usage: oci.py ROOT.tar.gz ARCHITECTURE OUT.tar

Wraps a root file system as an OCI image of one layer, with the manifest that older Dockers want.
"""

import gzip
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path

NAME = "localhost/grader:latest"
TYPE = "application/vnd.oci.image."
SETTINGS = {
    "User": "1000:1000",
    "Env": ["PATH=/usr/bin:/usr/sbin", "HOME=/home/teacher", "LANG=C.UTF-8"],
    # tini collects the processes that students' programs leave behind.
    "Entrypoint": ["/usr/bin/tini", "--", "/usr/bin/grader"],
    "Cmd": ["serve", "/classes", "--port", "8642", "--in-container", "--no-open"],
    "ExposedPorts": {"8642/tcp": {}},
    "Volumes": {"/classes": {}},
    "WorkingDir": "/classes",
}


def add_file(archive: tarfile.TarFile, name: str, content: bytes) -> None:
    entry = tarfile.TarInfo(name)
    entry.size = len(content)
    archive.addfile(entry, io.BytesIO(content))


def path_of(blob: dict[str, object]) -> str:
    return "blobs/" + str(blob["digest"]).replace(":", "/")


def add_blob(archive: tarfile.TarFile, kind: str, content: bytes) -> dict[str, object]:
    digest = "sha256:" + hashlib.sha256(content).hexdigest()
    blob = {"mediaType": TYPE + kind, "digest": digest, "size": len(content)}
    add_file(archive, path_of(blob), content)
    return blob


def encoded(value: object) -> bytes:
    return json.dumps(value).encode()


def main(root: str, architecture: str, target: str) -> None:
    with gzip.open(root) as unpacked:
        contents = "sha256:" + hashlib.file_digest(unpacked, "sha256").hexdigest()
    with tarfile.open(target, "w") as archive:
        layer = add_blob(archive, "layer.v1.tar+gzip", Path(root).read_bytes())
        config = add_blob(archive, "config.v1+json", encoded({
            "architecture": architecture, "os": "linux", "config": SETTINGS,
            "rootfs": {"type": "layers", "diff_ids": [contents]}}))
        manifest = add_blob(archive, "manifest.v1+json", encoded({
            "schemaVersion": 2, "mediaType": TYPE + "manifest.v1+json",
            "config": config, "layers": [layer]}))
        manifest["annotations"] = {"org.opencontainers.image.ref.name": NAME,
                                   "io.containerd.image.name": NAME}
        add_file(archive, "index.json", encoded({"schemaVersion": 2, "manifests": [manifest]}))
        add_file(archive, "oci-layout", encoded({"imageLayoutVersion": "1.0.0"}))
        add_file(archive, "manifest.json", encoded([
            {"Config": path_of(config), "RepoTags": [NAME], "Layers": [path_of(layer)]}]))


if __name__ == "__main__":
    main(*sys.argv[1:])

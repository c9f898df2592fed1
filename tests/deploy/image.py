"""Builds and runs the Dockerfile with buildah, which needs no engine."""

import json
import os
from pathlib import Path

from tests.deploy.tools import ROOT, run
from tests.support.processes import Process, Replica

BASE_ARCHIVE = ROOT / ".tools" / "image-base.tar"


class Image:
    def __init__(self, folder):
        self._folder = folder
        self._buildah = ["buildah", f"--root={folder}/images", f"--runroot={folder}/run", "--storage-driver=vfs"]
        base = self.buildah("from", "scratch")
        self.buildah("add", base, BASE_ARCHIVE, "/")
        # As in the official Python image.
        run("find", self.buildah("mount", base), "-name", "*.pyc", "-delete")
        self.buildah("commit", "--rm", base, "localhost/base")
        self.buildah(
            *("build", "--isolation=chroot", "--pull-never", "--build-arg=BASE=localhost/base"),
            *(*self._pip_mounts(), "--tag=localhost/stammtisch", ROOT),
        )
        self.config = json.loads(self.buildah("inspect", "--type=image", "localhost/stammtisch"))["OCIv1"]["config"]
        self._container = self.buildah("from", "--pull-never", "localhost/stammtisch")
        self.root = Path(self.buildah("mount", self._container))

    def buildah(self, *arguments):
        return run(*self._buildah, *arguments).strip()

    def build_on_it(self, folder, *command):
        """Builds the Dockerfile in this folder, and runs the command in that image."""
        self.buildah("build", "--isolation=chroot", "--pull-never", *self._pip_mounts(), "--tag=localhost/more", folder)
        return self.buildah(
            "run", "--isolation=chroot", self.buildah("from", "--pull-never", "localhost/more"), *command
        )

    def _pip_mounts(self):
        """This machine's certificate and index, lent to the build without entering the image."""
        lines, mounts = ["[global]"], [f"--volume={self._folder}/pip.conf:/etc/pip.conf:ro"]
        if certificate := os.environ.get("PIP_CERT"):
            lines.append("cert = /etc/pip.crt")
            mounts.append(f"--volume={Path(certificate).resolve()}:/etc/pip.crt:ro")
        if index := os.environ.get("PIP_INDEX_URL"):
            lines.append(f"index-url = {index}")
        (self._folder / "pip.conf").write_text("\n".join(lines))
        return mounts

    def command(self, *arguments, **variables):
        """Runs as the image's user. buildah cannot run a read-only root, so tests ask `written` instead."""
        return [
            *(*self._buildah, "run", "--isolation=chroot", "--cap-drop=all", "--mount=type=tmpfs,destination=/tmp"),
            *(f"--env={name}={value}" for name, value in variables.items()),
            *(self._container, *arguments),
        ]

    def written(self):
        """What the image's user has put on the root."""
        return run("find", self.root, "-uid", self.config["User"].partition(":")[0], "-printf", "/%P\n").split()


class Container(Process):
    def __init__(self, image, folder, port, *arguments, **variables):
        self.url = f"http://127.0.0.1:{port}"
        self._program = image.config["Entrypoint"][0]
        command = image.command(*image.config["Entrypoint"], *arguments, HOST="127.0.0.1", **variables)
        super().__init__(folder, arguments[0], command)

    is_up = Replica.is_up

    def main_process(self):
        return next(each for each in self.family() if each.name() == self._program)

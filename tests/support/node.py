"""Servers that are not ours, which Node runs on loopback. Each is a folder here with a `server.js`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


class NodeServer:
    def __init__(self, name, *arguments):
        self._folder, self._arguments = Path(__file__).with_name(name), arguments
        self._is_installed = bool(shutil.which("node")) and (self._folder / "node_modules").is_dir()
        self._advice = f"It needs Node, and: npm install --prefix tests/support/{name}"

    def or_skip(self):
        if not self._is_installed:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(self._advice)
        return self

    def __enter__(self):
        if not self._is_installed:
            raise SystemExit(self._advice)
        command = ["node", self._folder / "server.js", *self._arguments]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.port = int(self._process.stdout.readline())
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

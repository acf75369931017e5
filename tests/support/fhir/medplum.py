"""Medplum's FHIR router, run by Node. `npm install --prefix tests/support/fhir` installs it."""

import shutil
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent


def is_installed():
    return bool(shutil.which("node")) and (FOLDER / "node_modules/@medplum/fhir-router").is_dir()


class Medplum:
    def __enter__(self):
        if not is_installed():
            raise SystemExit(f"The FHIR server is missing. Run: npm install --prefix {FOLDER}")
        self._process = subprocess.Popen(
            ["node", FOLDER / "server.js"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.url = f"http://127.0.0.1:{int(self._process.stdout.readline())}"
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

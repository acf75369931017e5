"""Python programs, each in a process of its own, forked from one that has only imported Handrail.

Importing takes most of a short program's time. A test of what a start imports needs a whole new process.
"""

import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType

STREAMS = ("stdin", "stdout", "stderr")


class Forks:
    """`env` is added to the environment from the interpreter's start."""

    def __init__(self, **env):
        self._env = env

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="handrail-forks-"))
        self._errors = self._folder / "errors"
        with self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__, self._folder],
                env=os.environ | self._env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        return self

    def __exit__(self, *_):
        self._process.communicate()
        shutil.rmtree(self._folder)

    def run(self, code, *args, said=b"", cwd="."):
        """As `python -c code args` would, with what importing wrote at the head of stderr."""
        stdin, stdout, stderr = (self._folder / name for name in STREAMS)
        stdin.write_bytes(said), stdout.write_bytes(b""), stderr.write_bytes(b"")
        request = [code, args, os.path.abspath(cwd), os.environ | self._env]
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        status, imported = self._process.stdout.readline(), self._errors.read_bytes()
        assert status, imported
        return subprocess.CompletedProcess(
            args, int(status), stdout.read_bytes(), imported + stderr.read_bytes()
        )


def _next_fork():
    """Returns only in a fork, with its request."""
    with open(os.dup(0), "rb") as requests:
        for line in requests:
            if not (child := os.fork()):
                return json.loads(line)
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os._exit(0)


def _main(folder):
    gc.disable()
    import_module("handrail.app.chat.facade")
    gc.freeze()
    gc.enable()
    code, args, cwd, env = _next_fork()
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(folder / name, os.O_RDWR), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, sys.path[:0] = ["-c", *args], [""]
    program = sys.modules["__main__"] = ModuleType("__main__")
    exec(compile(code, "<string>", "exec"), vars(program))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))

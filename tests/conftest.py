import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Program:
    """The real binary, with a cache of its own."""

    def __init__(self, cache):
        self.path = os.environ.get("BIFOLIO_BINARY", str(ROOT / "build/release/bin/bifolio"))
        self.env = {**os.environ, "XDG_CACHE_HOME": str(cache), "HF_HUB_OFFLINE": "1"}

    def run(self, *arguments, env=None, stdin=b"", status=0):
        """Runs to the end and checks the exit status, unless that is None. A variable set to None is unset."""
        variables = {name: str(v) for name, v in {**self.env, **(env or {})}.items() if v is not None}
        command = [self.path, *map(str, arguments)]
        done = subprocess.run(command, env=variables, input=stdin, capture_output=True, timeout=600)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        assert status is None or done.returncode == status, done.stderr
        return done

    def read(self, *arguments, **options):
        return self.run("read", *arguments, **options).stdout

    def tree(self, *arguments, **options):
        return json.loads(self.read("--format", "json", *arguments, **options))


@pytest.fixture(scope="session")
def bifolio(tmp_path_factory):
    return Program(tmp_path_factory.mktemp("cache"))

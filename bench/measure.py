"""Wall time and peak memory of a program, its workers included."""

import json
import os
import statistics
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

ROOT = Path(__file__).resolve().parent.parent
BIFOLIO = ROOT / "build/release/bin/bifolio"
Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    mebibytes: float
    stdout: str


def family(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                yield from family(int(child))


def memory(pid: int, field: str) -> float:
    """A field of the process's status, in MiB; 0 once it has gone."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024
    return 0


def run(command: Command, statuses: Sequence[int] = (0,)) -> Run:
    """Peak memory is the sum of each process's own peak, so it never understates."""
    peaks: dict[int, float] = {}
    done = threading.Event()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def watch() -> None:
        while not done.wait(0.05):
            for pid in family(process.pid):
                peaks[pid] = max(peaks.get(pid, 0), memory(pid, "VmHWM"))

    watcher = threading.Thread(target=watch)
    watcher.start()
    stdout, stderr = process.communicate()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    if process.returncode not in statuses:
        raise RuntimeError(f"{command[:3]} exited with {process.returncode}:\n{stderr}")
    return Run(seconds, sum(peaks.values()), stdout)


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


class Server:
    """`bifolio serve` on stdio, with the thinnest client, so that the time is the server's."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process

    def request(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())["result"]

    def call(self, tool: str, **arguments: object) -> Any:
        result = self.request("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise RuntimeError(f"{tool} failed: {result['content']}")
        return result


@contextmanager
def serve(*options: str) -> Iterator[Server]:
    with subprocess.Popen(
        [BIFOLIO, "serve", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        server = Server(process)
        client = {"name": "bench", "version": "1"}
        server.request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        yield server


@contextmanager
def serve_http(*options: str | Path) -> Iterator[tuple["subprocess.Popen[str]", httpx.Client]]:
    command: Command = [BIFOLIO, "serve", "--http", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        url = process.stderr.readline().partition("listening on ")[2].split()[0]
        threading.Thread(target=deque, args=(process.stderr, 0), daemon=True).start()
        try:
            with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                yield process, client
        finally:
            process.terminate()
            process.wait()


def print_table(title: str, rows: Sequence[dict[str, object]]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(str(row.get(column, '')) for column in columns)} |", flush=True)


def describe_machine() -> str:
    name = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0].strip("\t :")
    return f"{len(os.sched_getaffinity(0))} cores of {name}"

"""Wall time and peak memory of a program, its workers included."""

import os
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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


def read_to_folder(files: Sequence[Path], results: Path, *options: str) -> Run:
    """A file that cannot be read has no result, and does not stop the measurement."""
    return run([BIFOLIO, "read", "--no-cache", "--out", results, *options, *files], (0, 1))


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def print_table(title: str, rows: Sequence[dict[str, object]]) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(str(row.get(column, '')) for column in columns)} |", flush=True)


def describe_machine() -> str:
    name = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0].strip("\t :")
    return f"{len(os.sched_getaffinity(0))} cores of {name}"

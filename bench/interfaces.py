"""What a caller waits for: start-up, small requests, and each interface's cost over the same work."""

import statistics
import subprocess
import time
from pathlib import Path

import inputs
from measure import BIFOLIO, ROOT, median_seconds, memory, print_table, serve


def shell(*command: str | Path) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def latency(scratch: Path) -> None:
    starts = []
    for _ in range(21):
        start = time.perf_counter()
        with serve() as server:
            starts.append(time.perf_counter() - start)
            idle = memory(server.process.pid, "VmRSS")
    print_table("latency", [{"Measure": "Idle server", "Median": f"{idle:.1f} MiB"}])


def overhead(scratch: Path) -> None:
    pass

"""Sixteen clients and mixed formats against one server, for ten minutes or BIFOLIO_SOAK_SECONDS."""

import os
import random
import statistics
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import inputs
from measure import ROOT, family, memory, print_table
from servers import serve_http

CLIENTS = 16
SAMPLES = 10


def footprint(pid: int) -> dict[str, object]:
    def held(program: str) -> int:
        named = (each for each in family(pid) if Path(f"/proc/{each}/comm").read_text().strip() == program)
        return round(sum(memory(each, "VmRSS") for each in named))

    return {
        "Server MiB": held("bifolio"),
        "Readers MiB": held("bifolio-reader"),
        "Vision MiB": held("bifolio-vision"),
        "Server descriptors": len(os.listdir(f"/proc/{pid}/fd")),
    }


def run_all(scratch: Path) -> None:
    duration = float(os.environ.get("BIFOLIO_SOAK_SECONDS", 600))
    documents = {
        "Two-page PDF": (ROOT / "examples/report.pdf").read_bytes(),
        "100-page PDF": inputs.prose(scratch / "book.pdf", 100).read_bytes(),
        "Sheet of 2,000 rows": inputs.sheet(scratch / "sheet.xlsx", 2000).read_bytes(),
        "Small scan": (ROOT / "examples/scan.jpg").read_bytes(),
        "Page photo": inputs.photo(scratch / "photo.jpg", 2).read_bytes(),
    }
    times: dict[str, list[float]] = defaultdict(list)
    wrong: list[str] = []

    with serve_http("--no-cache") as (process, client):
        expected = {
            n: client.post("/v1/read", content=d).raise_for_status().text for n, d in documents.items()
        }
        end = time.monotonic() + duration

        def keep_asking(seed: int) -> None:
            rng = random.Random(seed)
            while time.monotonic() < end:
                name = rng.choice([*documents, "Health"])
                start = time.perf_counter()
                if name == "Health":
                    client.get("/healthz").raise_for_status()
                elif client.post("/v1/read", content=documents[name]).text != expected[name]:
                    wrong.append(name)
                times[name].append(1000 * (time.perf_counter() - start))

        footprints = []
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = pool.map(keep_asking, range(CLIENTS))
            for sample in range(1, SAMPLES + 1):
                time.sleep(duration / SAMPLES - 0.2)
                footprints.append({"After": f"{sample * duration / SAMPLES:.0f} s", **footprint(process.pid)})
            list(clients)

    rows: list[dict[str, object]] = [
        {"Request": name, "Count": len(spent), "Wrong": wrong.count(name)}
        | {
            "Median ms": round(statistics.median(spent)),
            "99% ms": round(statistics.quantiles(spent, n=100)[98]),
        }
        for name, spent in sorted(times.items())
    ]
    print_table(f"soak: {CLIENTS} clients for {duration:.0f} s", rows)
    print_table("soak: resources", footprints)

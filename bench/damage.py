"""Sends one server thousands of damaged files. Each must get content or an error, and the server must last."""

import io
import random
import time
import zipfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpus import Kit
from measure import ROOT, print_table
from servers import serve_http

FILES = 2000
SETS = ["cases", "odd-pdf", "tagged", "tables", "office", "images"]
LARGEST_BYTES = 300_000


def damaged(content: bytes, rng: random.Random) -> bytes:
    data, at = bytearray(content), rng.randrange(len(content) or 1)
    match rng.randrange(4):
        case 0:
            del data[max(at, 1) :]
        case 1:
            for _ in range(rng.choice((1, 8, 64)) if data else 0):
                data[rng.randrange(len(data))] = rng.randrange(256)
        case 2:
            data[at : at + 512] = rng.choice((b"\0", b"\xff", b"9")) * rng.choice((4, 512))
        case _:
            data[at:at] = content[rng.randrange(len(content) or 1) :][:4096]
    return bytes(data)


def damaged_inside(content: bytes, rng: random.Random) -> bytes:
    """Damage to one part of a ZIP, with valid checksums, so that it reaches the parser behind them."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(result := io.BytesIO(), "w") as target,
    ):
        victim = rng.choice(source.namelist())
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name), rng) if name == victim else source.read(name))
    return result.getvalue()


def run_all(kit: Kit) -> None:
    by_format: dict[str, list[Path]] = defaultdict(list)
    for path in (p for name in SETS for p in kit.inputs(name) if p.stat().st_size < LARGEST_BYTES):
        by_format[path.suffix].append(path)
    formats = sorted(by_format)
    weights = [len(by_format[suffix]) for suffix in formats]
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    slowest = (0.0, 0)

    with serve_http("--no-cache") as (process, client):

        def send(seed: int) -> tuple[str, str, float]:
            rng = random.Random(seed)
            suffix = formats[seed] if seed < len(formats) else rng.choices(formats, weights)[0]
            content = rng.choice(by_format[suffix]).read_bytes()
            inside = content.startswith(b"PK") and rng.random() < 0.7
            body = (damaged_inside if inside else damaged)(content, rng)
            start = time.perf_counter()
            reply = client.post("/v1/read", content=body)
            seconds, outcome = (
                time.perf_counter() - start,
                "read" if reply.is_success else reply.json()["code"],
            )
            if "crashed" in reply.headers.get("Bifolio-Notices", ""):
                outcome = "crashed"
            if outcome in {"crashed", "internal", "ast/build-timeout"} or seconds > 20:
                (ROOT / f"build/damaged-{seed}{suffix}").write_bytes(body)
            return suffix, outcome, seconds

        with ThreadPoolExecutor(3) as pool:
            for seed, (suffix, outcome, seconds) in enumerate(pool.map(send, range(FILES))):
                outcomes[suffix][outcome] += 1
                outcomes["all"][outcome] += 1
                slowest = max(slowest, (seconds, seed))
        client.get("/healthz").raise_for_status()
        assert process.poll() is None
    title = f"damage: {FILES} files; the slowest, number {slowest[1]}, took {slowest[0]:.1f} s"
    print_table(title, [{"Format": suffix, **counts} for suffix, counts in sorted(outcomes.items())])

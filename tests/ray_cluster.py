"""Chunks documents on a local cluster of two nodes, kills a reading actor midway, and prints what came out."""

import contextlib
import json
import os
import signal
import tempfile
import threading
import time
from pathlib import Path

import bifolio.ray
import pyarrow.parquet
import ray
from pdfs import make_book
from ray.cluster_utils import Cluster

DOCUMENTS = 24


def reading_actors(pid):
    """The processes below `pid` whose `bifolio` has started on a document."""
    with contextlib.suppress(OSError):  # Processes come and go.
        for child in children_of(pid):
            if Path(f"/proc/{child}/comm").read_text().strip() == "bifolio" and children_of(child):
                yield pid
            yield from reading_actors(child)


def children_of(pid):
    return [int(c) for task in Path(f"/proc/{pid}/task").glob("*/children") for c in task.read_text().split()]


def kill_an_actor_midway(killed):
    while not (actor := next(reading_actors(os.getpid()), None)):
        time.sleep(0.02)
    os.kill(actor, signal.SIGKILL)
    killed.set()


with tempfile.TemporaryDirectory() as name:
    folder, killed = Path(name), threading.Event()
    paths = [folder / f"{n}.pdf" for n in range(DOCUMENTS)] + [folder / "torn.pdf"]
    book = make_book(60)
    for path in paths:
        path.write_bytes(book[:99] if path.stem == "torn" else book)

    cluster = Cluster()
    for _ in range(2):
        cluster.add_node(num_cpus=2, include_dashboard=False, object_store_memory=200 << 20)
    ray.init(cluster.address, logging_level="ERROR")
    try:
        threading.Thread(target=kill_an_actor_midway, args=[killed], daemon=True).start()
        documents = ray.data.from_items([{"path": str(path)} for path in paths])
        bifolio.ray.chunk(documents, readers=2).write_parquet(str(folder / "out"))
    finally:
        ray.shutdown()
        cluster.shutdown()

    rows = pyarrow.parquet.read_table(folder / "out").to_pylist()
    expected = len(bifolio.read(book, format="chunks").splitlines())
    chunks = sorted((row["source"], row["chunk"]) for row in rows if not row["error"])
    outcome = {
        "killed": killed.is_set(),
        "each_chunk_once": chunks == sorted((str(path), n) for path in paths[:-1] for n in range(expected)),
        "unread": sorted({str(path) for path in paths} - {row["source"] for row in rows}),
        "errors": [Path(row["source"]).name for row in rows if row["error"]],
    }
    print(json.dumps(outcome))

"""Each kind of large input at two sizes: time and memory should grow no faster than the job."""

from collections.abc import Callable
from pathlib import Path

import inputs
from measure import BIFOLIO, print_table, run

Maker = Callable[[Path, int], list[str | Path]]


def reading(make: Callable[[Path, int], Path], suffix: str) -> Maker:
    return lambda stem, size: ["read", make(stem.with_suffix(suffix), size)]


def comparing(stem: Path, pages: int) -> list[str | Path]:
    edited = inputs.prose(stem.with_suffix(".edited.pdf"), pages, edit_every=10)
    return ["compare", inputs.prose(stem.with_suffix(".pdf"), pages), edited]


JOBS: list[tuple[str, int, Maker]] = [
    ("Read pages of prose", 5000, reading(inputs.prose, ".pdf")),
    ("Read glyphs on one page", 100_000, reading(inputs.glyphs, ".pdf")),
    ("Read strokes on one page", 100_000, reading(inputs.strokes, ".pdf")),
    ("Read pages of one table", 500, reading(inputs.table, ".pdf")),
    ("Read megapixels of JPEG", 100, reading(inputs.photo, ".jpg")),
    ("Read rows of ten cells", 200_000, reading(inputs.sheet, ".xlsx")),
    (
        "Read files to a folder",
        5000,
        lambda stem, n: ["read", inputs.folder(stem, n), "--out", f"{stem}-out"],
    ),
    ("Read scans", 1000, lambda stem, n: ["read", inputs.scans(stem, n)]),
    ("Search files", 5000, lambda stem, n: ["search", inputs.line(3, 3), inputs.folder(stem, n)]),
    ("Compare pages", 1000, comparing),
]


def run_all(scratch: Path) -> None:
    rows = []
    for index, (name, size, make) in enumerate(JOBS):
        row: dict[str, object] = {"Job": name, "Size": f"{size:,}"}
        for label, count in (("A tenth of it", size // 10), ("Full size", size)):
            command = [BIFOLIO, *make(scratch / f"{index}-{count}", count), "--no-cache"]
            measured = run(command)
            memory = f", {measured.mebibytes:.0f} MiB" if measured.mebibytes else ""
            row[label] = f"{measured.seconds:.2f} s{memory}"
        rows.append(row)
    print_table("scale", rows)

"""Time, memory and scores on the labelled sets, beside the peers."""

import json
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
from measure import BIFOLIO, print_table, run

LABELS = {".md", ".txt", ".xml", ".json", ".tex", ".jsonl"}
Row = dict[str, object]


@dataclass
class Kit:
    """A folder with `corpus/` and `score/`."""

    folder: Path
    peers: Sequence[str] | None
    repeats: int

    def inputs(self, name: str) -> list[Path]:
        return sorted(p for p in (self.folder / "corpus" / name).iterdir() if p.suffix not in LABELS)

    def score(self, name: str, results: Path) -> Row:
        scorer = [sys.executable, "-B", str(self.folder / "score/score.py")]
        return dict(json.loads(run([*scorer, self.folder / "corpus" / name, results]).stdout))

    def ours(self, files: Sequence[Path], results: Path, *options: str) -> tuple[float, float]:
        """The whole command's median time, after one file has warmed the disk and compiled the models."""
        read: list[str | Path] = [BIFOLIO, "read", "--no-cache", "--out", results, *options]
        run([*read, files[0]], (0, 1))
        runs = [run([*read, *files], (0, 1)) for _ in range(self.repeats)]
        return statistics.median(r.seconds for r in runs), max(r.mebibytes for r in runs)

    def theirs(self, peer: str, name: str, results: Path) -> tuple[float, float]:
        """The peer's own warm time, which leaves out its start and its first file."""
        runner = [sys.executable, "-B", str(self.folder / "score/peers.py"), peer]
        runs = [run([*runner, self.folder / "corpus" / name, results])]
        while len(runs) < self.repeats and runs[0].seconds < 10:
            runs.append(run([*runner, self.folder / "corpus" / name, results]))
        seconds = statistics.median(json.loads(r.stdout.splitlines()[-1])["seconds"] for r in runs)
        return seconds, max(r.mebibytes for r in runs)


def count_pages(files: Sequence[Path]) -> int:
    return sum(len(pypdfium2.PdfDocument(p)) if p.suffix == ".pdf" else 1 for p in files)


def cost(reader: str, pages: int, seconds: float, mebibytes: float) -> Row:
    per_page = f"{1000 * seconds / pages:.2f}"
    return {"Reader": reader, "Seconds": f"{seconds:.2f}", "ms a page": per_page, "MiB": round(mebibytes)}


def compare(kit: Kit, name: str, variants: Sequence[Sequence[str]], peers: Sequence[str]) -> None:
    files, rows = kit.inputs(name), []
    pages = count_pages(files)
    with tempfile.TemporaryDirectory() as scratch:
        for index, options in enumerate(variants):
            results = Path(scratch, str(index))
            measured = kit.ours(files, results, *options)
            rows.append(cost(" ".join(["bifolio", *options]), pages, *measured) | kit.score(name, results))
        for peer in (p for p in peers if kit.peers is None or p in kit.peers):
            results = Path(scratch, peer)
            rows.append(cost(peer, pages, *kit.theirs(peer, name, results)) | kit.score(name, results))
    print_table(f"{name}: {len(files)} files, {pages} pages", rows)


def pdf(kit: Kit) -> None:
    for name in ("structure", "tables", "papers"):
        compare(kit, name, [("--ocr", "off"), ()], ["liteparse", "pdf_oxide", "pdf_inspector", "pymupdf4llm"])
    for name in ("structure-tagged", "checks", "cases"):
        compare(kit, name, [()], [])
    together(kit)


def together(kit: Kit) -> None:
    """The three sets in one command, so that the program and its models start once."""
    files = [path for name in ("structure", "tables", "papers") for path in kit.inputs(name)]
    pages = count_pages(files)
    with tempfile.TemporaryDirectory() as links, tempfile.TemporaryDirectory() as results:
        for path in files:
            Path(links, path.name).symlink_to(path.resolve())
        rows = [
            cost("bifolio --ocr off", pages, *kit.ours(files, Path(results), "--ocr", "off")),
            cost("bifolio", pages, *kit.ours(files, Path(results))),
            cost("liteparse", pages, *kit.theirs("liteparse", links, Path(results))),
        ]
    print_table(f"together: {len(files)} files, {pages} pages", rows)


def ocr(kit: Kit) -> None:
    for name in ("ocr/receipts", "ocr/forms", "pages"):
        compare(kit, name, [()], ["faster_paddle", "rapidocr"])
    compare(kit, "table-images", [()], [])
    alone = [
        run([BIFOLIO, "read", "--no-cache", path], (0, 1)).seconds for path in kit.inputs("ocr/receipts")
    ]
    print_table("one receipt to a command", [{"Mean ms": round(1000 * statistics.mean(alone))}])


def forced_ocr(kit: Kit) -> None:
    for name in ("structure", "tables"):
        compare(Kit(kit.folder, [], 1), name, [("--ocr", "force")], [])


def office(kit: Kit) -> None:
    from markitdown import MarkItDown

    converter, files = MarkItDown(), []
    for path in kit.inputs("office"):
        if path.suffix in {".docx", ".xlsx", ".xlsm", ".pptx"}:
            try:
                converter.convert(path)
            except Exception:  # Both sides are timed on the files that both can read.
                continue
            files.append(path)
    start = time.perf_counter()
    for path in files:
        converter.convert(path)
    rows: list[Row] = [{"Reader": "markitdown", "Seconds": f"{time.perf_counter() - start:.3f}"}]
    scratch = Path(tempfile.mkdtemp())
    for options in (("--ocr", "off"), ()):
        seconds, _ = kit.ours(files, scratch, *options)
        rows.append({"Reader": " ".join(["bifolio", *options]), "Seconds": f"{seconds:.3f}"})
    shutil.rmtree(scratch)
    print_table(f"office: {len(files)} OOXML files", rows)

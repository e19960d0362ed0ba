"""Time, memory and scores on the labelled sets, beside the peers."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import peers
import pypdfium2
from measure import BIFOLIO, Run, print_table, read_to_folder, run
from score.held_out import held_out, the_rest
from score.labelled_set import documents_in
from score.sets import WITH_HELD_OUT_PART, open_set

LONG_RUN_SECONDS = 10  # Not worth repeating.
Row = dict[str, object]
Reader = Callable[[Sequence[Path], Path], Run]  # Reads files to a folder.


@dataclass
class Kit:
    """A folder with `corpus/`, and how to measure on it."""

    folder: Path
    peers: Sequence[str] | None
    repeats: int
    ocr: str
    each: bool
    olmocr_download: Path | None
    olmocr_categories: Sequence[str]

    def path(self, name: str) -> Path:
        if name == "olmocr" and self.olmocr_download:
            return self.olmocr_download
        return self.folder / "corpus" / name

    def inputs(self, name: str) -> list[Path]:
        return documents_in(self.path(name))

    def chosen(self, usual_peers: Sequence[str]) -> list[str]:
        return [peer for peer in usual_peers if self.peers is None or peer in self.peers]

    def median(self, once: Callable[[], Run]) -> Run:
        runs = [once()]
        while len(runs) < self.repeats and runs[0].seconds < LONG_RUN_SECONDS:
            runs.append(once())
        seconds = statistics.median(r.seconds for r in runs)
        return replace(runs[0], seconds=seconds, mebibytes=max(r.mebibytes for r in runs))

    def ours(self, options: Sequence[str], files: Sequence[Path], results: Path) -> Run:
        """The whole command's time, after one file has warmed the disk and compiled the models."""
        read_to_folder(files[:1], results, *options)
        return self.median(lambda: read_to_folder(files, results, *options))

    def theirs(self, peer: str, files: Sequence[Path], results: Path) -> Run:
        """The peer's own warm time, which leaves out its start and its first file."""

        def once() -> Run:
            whole = run([sys.executable, "-B", peers.__file__, peer, results, *files])
            return replace(whole, seconds=float(whole.stdout.splitlines()[-1]))

        peers.install()
        return self.median(once)

    def readers(
        self, ocr_modes: Sequence[str], usual_peers: Sequence[str], form: str = "markdown"
    ) -> dict[str, Reader]:
        readers: dict[str, Reader] = {}
        for mode in ocr_modes:
            label = "bifolio" if mode == "auto" else f"bifolio --ocr {mode}"
            readers[label] = partial(self.ours, ["--ocr", mode, "--format", form])
        if form == "markdown":  # The peers write nothing else.
            readers |= {peer: partial(self.theirs, peer) for peer in self.chosen(usual_peers)}
        return readers


def count_pages(files: Sequence[Path]) -> int:
    return sum(len(pypdfium2.PdfDocument(p)) if p.suffix == ".pdf" else 1 for p in files)


def cost(reader: str, pages: int, runs: Sequence[Run]) -> Row:
    seconds, mebibytes = sum(r.seconds for r in runs), max(r.mebibytes for r in runs)
    per_page = f"{1000 * seconds / pages:.2f}"
    return {"Reader": reader, "Seconds": f"{seconds:.2f}", "ms a page": per_page, "MiB": round(mebibytes)}


def compare(kit: Kit, name: str, ocr_modes: Sequence[str], usual_peers: Sequence[str]) -> None:
    labelled = open_set(name, kit.path(name), kit.olmocr_categories)
    pages, holds_out = count_pages(labelled.files), name in WITH_HELD_OUT_PART
    rows: list[Row] = []
    for label, read in kit.readers(ocr_modes, usual_peers, labelled.format).items():
        with tempfile.TemporaryDirectory() as results:
            runs = [read(files, folder) for folder, files in labelled.batches(Path(results)).items()]
            marks = labelled.mark_all(Path(results))
        rows.append(cost(label, pages, runs) | labelled.figures(marks.values()))
        if holds_out:
            parts = {"held out": held_out(marks), "the rest": the_rest(marks)}
            rows += [
                {"Reader": f"{part} ({len(some)} files)", **labelled.figures(some.values())}
                for part, some in parts.items()
            ]
        if kit.each:
            print(f"\n### {name}, file by file: {label}\n")
            print(*labelled.describe(the_rest(marks) if holds_out else marks), sep="\n")
    print_table(f"{name}: {len(labelled.files)} files, {pages} pages", rows)


def one_set(name: str, kit: Kit) -> None:
    compare(kit, name, [kit.ocr], kit.peers or [])


def pdf(kit: Kit) -> None:
    for name in ("structure", "tables", "papers"):
        compare(kit, name, ["off", "auto"], ["liteparse", "pdf_oxide", "pdf_inspector", "pymupdf4llm"])
    for name in ("structure-tagged", "checks", "cases"):
        compare(kit, name, ["auto"], [])
    together(kit)


def together(kit: Kit) -> None:
    """The three sets in one command, so that the program and its models start once."""
    files = [path for name in ("structure", "tables", "papers") for path in kit.inputs(name)]
    pages, readers = count_pages(files), kit.readers(["off", "auto"], ["liteparse"])
    with tempfile.TemporaryDirectory() as results:
        rows = [cost(label, pages, [read(files, Path(results))]) for label, read in readers.items()]
    print_table(f"together: {len(files)} files, {pages} pages", rows)


def ocr(kit: Kit) -> None:
    for name in ("ocr/receipts", "ocr/forms", "pages"):
        compare(kit, name, ["auto"], ["faster_paddle", "rapidocr"])
    compare(kit, "table-images", ["auto"], [])
    alone = [
        run([BIFOLIO, "read", "--no-cache", path], (0, 1)).seconds for path in kit.inputs("ocr/receipts")
    ]
    print_table("one receipt to a command", [{"Mean ms": round(1000 * statistics.mean(alone))}])


def forced_ocr(kit: Kit) -> None:
    for name in ("structure", "tables", "regions", "statements"):
        compare(kit, name, ["force"], [])


def office(kit: Kit) -> None:
    files = [path for path in kit.inputs("office") if path.suffix in {".docx", ".xlsx", ".xlsm", ".pptx"}]
    readers, rows = kit.readers(["off", "auto"], ["markitdown"]), list[Row]()
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch)
        if peer := readers.get("markitdown"):  # Both sides are timed on the files that both can read.
            peer(files, results)
            files = [file for file in files if (results / f"{file.name}.md").exists()]
        for label, read in readers.items():
            rows.append({"Reader": label, "Seconds": f"{read(files, results).seconds:.3f}"})
    print_table(f"office: {len(files)} OOXML files", rows)

"""Sets whose figures are means over files. The kind of label beside a file decides its metrics."""

import json
import statistics
import xml.etree.ElementTree as ET
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from . import metrics
from .checks import passes
from .labelled_set import Figures, Json, LabelledSet, documents_in, read_jsonl
from .markup import Block, Cell, Grid, parse

STRUCTURE: list[metrics.Metric] = [
    metrics.word_f1,
    metrics.numbers,
    metrics.order,
    metrics.paragraphs,
    metrics.headings,
    metrics.outline,
    metrics.tables,
    metrics.no_false_tables,
]


def plain_text(label: str) -> list[Block]:
    return [Block("text", label)]


def icdar_span(region: ET.Element, cell: ET.Element, axis: str) -> range:
    shift, start = int(region.get(f"{axis}-increment", 0)), cell.attrib[f"start-{axis}"]
    return range(shift + int(start), shift + int(cell.get(f"end-{axis}") or start) + 1)


def icdar_grid(table: ET.Element) -> Grid:
    cells = [(region, cell) for region in table.iter("region") for cell in region.iter("cell")]
    return {
        at: Cell(number, cell.findtext("content", ""))
        for number, (region, cell) in enumerate(cells)
        for at in product(icdar_span(region, cell, "row"), icdar_span(region, cell, "col"))
    }


def icdar_tables(label: str) -> list[Block]:
    return [Block("table", "", grid=icdar_grid(table)) for table in ET.fromstring(label).iter("table")]


def pubtabnet_table(label: str) -> list[Block]:
    """Its cells are lists of single characters and of tags such as <b>."""
    table = json.loads(label)["html"]
    texts = (
        "".join(t for t in cell["tokens"] if len(t) == 1).replace("<", "&lt;") for cell in table["cells"]
    )
    html = "".join(next(texts) + tag if tag == "</td>" else tag for tag in table["structure"]["tokens"])
    return parse(f"<table>{html}</table>")


LABELS: dict[str, tuple[Callable[[str], list[Block]], list[metrics.Metric]]] = {
    ".md": (parse, STRUCTURE),
    ".txt": (plain_text, [metrics.word_f1, metrics.numbers]),
    ".xml": (icdar_tables, [metrics.tables]),
    ".json": (pubtabnet_table, [metrics.tables]),
}


@dataclass
class Scores:
    by_metric: dict[str, float | None]
    failed: list[Json] = field(default_factory=list)


class Documents(LabelledSet[Scores]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, documents_in(folder))
        checks = folder / "checks.jsonl"
        self.checks = read_jsonl(checks) if checks.exists() else []

    def mark(self, file: Path, result: str) -> Scores:
        found = parse(result)
        for suffix, (read, its_metrics) in LABELS.items():
            if (label := file.with_suffix(suffix)).exists():
                true = read(label.read_text())
                return Scores({metric.__name__: metric(true, found) for metric in its_metrics})
        if (label := file.with_suffix(".tex")).exists():
            return Scores({"tex": metrics.tex(label.read_text(), result)})
        if checks := [check for check in self.checks if check["pdf"] == file.name]:
            failed = [check for check in checks if not passes(check, result, found)]
            return Scores({"checks": (len(checks) - len(failed)) / len(checks), "whole": not failed}, failed)
        return Scores({})

    def figures(self, marks: Collection[Scores]) -> Figures:
        names = dict.fromkeys(name for scores in marks for name in scores.by_metric)
        columns = {name: [v for s in marks if (v := s.by_metric.get(name)) is not None] for name in names}
        return {name: round(float(statistics.mean(column)), 3) for name, column in columns.items() if column}

    def failures(self, marks: Scores) -> list[Json]:
        return marks.failed

"""The corpus's labelled sets, by name."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from .documents import Documents
from .labelled_set import LabelledSet
from .olmocr_bench import OlmocrBench
from .regions import Regions

WITH_HELD_OUT_PART = ["olmocr", "regions", "statements", "web", "formulas"]
SETS = [
    *WITH_HELD_OUT_PART,
    *("structure", "structure-tagged", "tables", "papers", "checks", "cases", "business", "charts"),
    *("books", "pages", "table-images", "ocr/receipts", "ocr/forms", "ocr/korean"),
]


def open_set(name: str, folder: Path, olmocr_categories: Collection[str] = ()) -> LabelledSet[Any]:
    if name == "olmocr":
        return OlmocrBench(folder, olmocr_categories)
    return Regions(folder) if name == "regions" else Documents(folder)

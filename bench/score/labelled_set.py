"""What all labelled sets share. Each file is marked once; figures then sum up any part of the set."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

Json = dict[str, Any]
Figures = dict[str, float]
Marks = TypeVar("Marks")

LABEL_SUFFIXES = {".md", ".txt", ".xml", ".json", ".tex", ".jsonl"}
RESULT_SUFFIXES = {"markdown": ".md", "json": ".json"}


def documents_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix not in LABEL_SUFFIXES)


def read_jsonl(path: Path) -> list[Json]:
    # Not splitlines(), which also breaks at characters that a JSON string may hold.
    return [json.loads(line) for line in path.read_text().split("\n") if line.strip()]


class LabelledSet(ABC, Generic[Marks]):
    format = "markdown"  # Of the results.
    full_score = 1

    def __init__(self, root: Path, files: Iterable[Path]) -> None:
        self.root, self.files = root, sorted(files)

    def batches(self, results: Path) -> dict[Path, list[Path]]:
        """The files by the folder for their results, which mirrors their own, since names recur."""
        batches: dict[Path, list[Path]] = {}
        for file in self.files:
            batches.setdefault(results / file.parent.relative_to(self.root), []).append(file)
        return batches

    def result(self, file: Path, results: Path) -> str:
        """Empty if the reader wrote none."""
        path = results / f"{file.relative_to(self.root)}{RESULT_SUFFIXES[self.format]}"
        return path.read_text(errors="replace") if path.exists() else ""

    def mark_all(self, results: Path) -> dict[Path, Marks]:
        return {file: self.mark(file, self.result(file, results)) for file in self.files}

    @abstractmethod
    def mark(self, file: Path, result: str) -> Marks: ...

    @abstractmethod
    def figures(self, marks: Collection[Marks]) -> Figures: ...

    def failures(self, marks: Marks) -> list[Json]:
        """The checks that one file failed, in a set that has checks."""
        return []

    def describe(self, marks: dict[Path, Marks]) -> Iterator[str]:
        """A line of figures for each file, and under it one for each failure."""
        for file, its_marks in marks.items():
            figures = (f"{name}={value}" for name, value in self.figures([its_marks]).items())
            yield " ".join([str(file.relative_to(self.root)), *figures])
            for check in self.failures(its_marks):
                yield f"  failed {json.dumps(check, ensure_ascii=False)}"

"""olmOCR-bench, marked by the benchmark's own tests. Figures are the percentages passed in each category."""

import re
import statistics
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from .labelled_set import Figures, Json, LabelledSet, read_jsonl
from .markup import COMMENT

MATH_OR_ESCAPE = re.compile(r"(\$\$.+?\$\$|(?<!\\)\$.+?\$)|\\([*_#<>\[\]`~.+&!-])", re.DOTALL)


class Outcome(NamedTuple):
    category: str
    test: Json
    passed: bool


def as_shown(markdown: str) -> str:
    r"""Page markers and notices are not the document's text, and a Markdown viewer shows `\*` as `*`."""
    return MATH_OR_ESCAPE.sub(lambda found: found[1] or found[2], COMMENT.sub("", markdown)).strip()


def read_categories(folder: Path) -> dict[str, list[Json]]:
    """As in the benchmark, the pages with no baseline test of their own get one, in a further category."""
    categories = {path.stem: read_jsonl(path) for path in sorted(folder.glob("*.jsonl"))}
    tests = [test for category in categories.values() for test in category]
    if not tests:
        raise FileNotFoundError(f"{folder} holds no .jsonl files of olmOCR-bench")
    unchecked = {test["pdf"] for test in tests} - {
        test["pdf"] for test in tests if test["type"] == "baseline"
    }
    baseline = [{"pdf": pdf, "page": 1, "id": pdf, "type": "baseline"} for pdf in sorted(unchecked)]
    return categories | {"baseline": baseline}


class OlmocrBench(LabelledSet[list[Outcome]]):
    full_score = 100

    def __init__(self, folder: Path, only: Collection[str] = ()) -> None:
        """The folder holds pdfs/ and the .jsonl files, itself or, as downloaded, in bench_data/."""
        if (folder / "bench_data").is_dir():
            folder /= "bench_data"
        categories = read_categories(folder)
        if unknown := set(only) - categories.keys():
            raise ValueError(f"no category {min(unknown)}: choose from {', '.join(categories)}")
        self.categories = [name for name in categories if not only or name in only]
        self.has_every_category = len(self.categories) == len(categories)
        self.tests: dict[Path, list[tuple[str, Json]]] = defaultdict(list)
        for name in self.categories:
            for test in categories[name]:
                self.tests[folder / "pdfs" / test["pdf"]].append((name, test))
        if missing := [file for file in self.tests if not file.exists()]:
            raise FileNotFoundError(f"the download lacks {len(missing)} of its pages, such as {missing[0]}")
        super().__init__(folder / "pdfs", self.tests)

    def mark_all(self, results: Path) -> dict[Path, list[Outcome]]:
        if not any(test["type"] == "math" for tests in self.tests.values() for _, test in tests):
            return super().mark_all(results)
        from .katex import formula_renderer

        with formula_renderer():
            return super().mark_all(results)

    def mark(self, file: Path, result: str) -> list[Outcome]:
        from olmocr.bench.tests import load_single_test  # Late, as no other set needs it or its browser.

        text = as_shown(result)
        return [Outcome(name, test, load_single_test(test).run(text)[0]) for name, test in self.tests[file]]

    def figures(self, marks: Collection[list[Outcome]]) -> Figures:
        passed: dict[str, list[bool]] = {name: [] for name in self.categories}
        for page in marks:
            for outcome in page:
                passed[outcome.category].append(outcome.passed)
        shares = {name: 100.0 * statistics.mean(column) for name, column in passed.items() if column}
        if self.has_every_category and all(passed.values()):
            shares["overall"] = statistics.mean(shares.values())
        return {name: round(share, 1) for name, share in shares.items()}

    def failures(self, marks: list[Outcome]) -> list[Json]:
        return [outcome.test for outcome in marks if not outcome.passed]

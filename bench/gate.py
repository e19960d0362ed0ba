"""Scores the quick text-layer sets with OCR off, and fails if a figure is below its floor."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measure import read_to_folder
from score.labelled_set import Figures, LabelledSet
from score.sets import open_set

FLOORS = Path(__file__).with_name("floors.json")
QUICK_SETS = ["structure", "structure-tagged", "tables", "papers", "regions", "statements", "web", "olmocr"]
QUICK_OLMOCR_CATEGORIES = ["table_tests", "headers_footers", "multi_column"]
MARGIN = 0.005  # Of a full score.


def score(labelled: LabelledSet[Any]) -> Figures:
    with tempfile.TemporaryDirectory() as results:
        for folder, files in labelled.batches(Path(results)).items():
            read_to_folder(files, folder, "--ocr", "off", "--format", labelled.format)
        return labelled.figures(labelled.mark_all(Path(results)).values())


def floors_under(figures: Figures, full_score: float) -> Figures:
    return {name: round(max(0, value - MARGIN * full_score), 3) for name, value in figures.items()}


def shortfalls(scores: dict[str, Figures], floors: dict[str, Figures]) -> Iterator[str]:
    """A figure that only one side has fails too, or it would go unchecked."""
    for name in scores | floors:
        its_scores, its_floors = scores.get(name, {}), floors.get(name, {})
        for figure in its_scores | its_floors:
            value, floor = its_scores.get(figure), its_floors.get(figure)
            if value is None:
                yield f"{name}: {figure} was not measured"
            elif floor is None:
                yield f"{name}: {figure} has no floor"
            elif value < floor:
                yield f"{name}: {figure} is {value}, below its floor of {floor}"


def write_floors(floors: dict[str, Figures]) -> None:
    lines = (f"  {json.dumps(name)}: {json.dumps(figures)}" for name, figures in floors.items())
    FLOORS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev gate", description=__doc__)
    parser.add_argument("corpus", type=Path, help=argparse.SUPPRESS)  # ./dev gives it.
    parser.add_argument("--update", action="store_true", help="rewrite the floors from the present scores")
    arguments = parser.parse_args()

    sets = {name: open_set(name, arguments.corpus / name, QUICK_OLMOCR_CATEGORIES) for name in QUICK_SETS}
    scores = {}
    for name, labelled in sets.items():
        scores[name] = score(labelled)
        print(name, json.dumps(scores[name]), flush=True)
    if arguments.update:
        write_floors({name: floors_under(scores[name], sets[name].full_score) for name in sets})
    elif faults := list(shortfalls(scores, json.loads(FLOORS.read_text()))):
        sys.exit(
            "\n".join([*faults, "If that is intended, run ./dev gate --update and say why in the commit."])
        )


if __name__ == "__main__":
    main()

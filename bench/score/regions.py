"""The blocks of `bifolio read --format json` against DocLayNet's regions.

A block is right when it has a true block's role and most of the text of the two is common to both. `blocks` is
F1 over all blocks, `roles` is the mean of each role's F1, and `bounds` ignores the role.
"""

import json
import statistics
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .labelled_set import Figures, Json, LabelledSet, documents_in

ROLES = {
    "heading": "heading",
    "paragraph": "text",
    "code": "text",
    "list_item": "list",
    "table": "table",
    "formula": "formula",
    "figure": "figure",
    "chart": "figure",
    "seal": "figure",
    "caption": "caption",
    "footnote": "footnote",
    "header": "furniture",
    "footer": "furniture",
    "page_number": "furniture",
}
SAME_BLOCK = 0.8  # The share of their characters that two blocks must have in common.

Box = Sequence[float]  # Left, top, right and bottom, in shares of the page.


class Region(NamedTuple):
    role: str
    box: Box


@dataclass
class Tally:
    blocks: Counter[str]  # True and found together, by role.
    right: Counter[str]  # Pairs, by role.
    right_bounds: int  # Pairs, whatever their roles.


def descendants(node: Json) -> Iterator[Json]:
    for child in node.get("children", []):
        yield child
        yield from descendants(child)


def regions_of(tree: Json) -> list[Region]:
    sides = [tree["pages"][0]["width"], tree["pages"][0]["height"]] * 2
    return [
        Region(ROLES[block["type"]], [at / side for at, side in zip(block["box"], sides, strict=True)])
        for block in descendants(tree)
        if block["type"] in ROLES and block["box"]
    ]


def owner(text: Box, regions: Sequence[Region]) -> int | None:
    """The smallest region that holds the middle of a piece of text."""
    x, y = (text[0] + text[2]) / 2, (text[1] + text[3]) / 2
    holding = [
        ((right - left) * (bottom - top), index)
        for index, (_, (left, top, right, bottom)) in enumerate(regions)
        if left <= x <= right and top <= y <= bottom
    ]
    return min(holding)[1] if holding else None


def tally(true: Sequence[Region], found: Sequence[Region], texts: Sequence[tuple[Box, int]]) -> Tally:
    """Only blocks that hold labelled text count."""
    in_true, in_found, in_both = Counter[int](), Counter[int](), Counter[tuple[int, int]]()
    for box, characters in texts:
        if (t := owner(box, true)) is not None:
            in_true[t] += characters
            if (f := owner(box, found)) is not None:
                in_found[f] += characters
                in_both[t, f] += characters
    pairs = [
        (true[t].role, found[f].role)
        for (t, f), common in in_both.items()
        if common >= SAME_BLOCK * (in_true[t] + in_found[f] - common)
    ]
    return Tally(
        blocks=Counter([true[t].role for t in in_true] + [found[f].role for f in in_found]),
        right=Counter(role for role, found_role in pairs if role == found_role),
        right_bounds=len(pairs),
    )


class Regions(LabelledSet[Tally]):
    format = "json"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, documents_in(folder))

    def mark(self, file: Path, result: str) -> Tally:
        label = json.loads(file.with_suffix(".json").read_text())
        found = regions_of(json.loads(result)) if result else []
        return tally([Region(*region) for region in label["regions"]], found, label["text"])

    def figures(self, marks: Collection[Tally]) -> Figures:
        blocks = sum((page.blocks for page in marks), Counter[str]())
        right = sum((page.right for page in marks), Counter[str]())
        if not blocks:
            return {}
        by_role = {role: 2 * right[role] / count for role, count in sorted(blocks.items())}
        whole = {
            "bounds": 2 * sum(page.right_bounds for page in marks) / blocks.total(),
            "blocks": 2 * right.total() / blocks.total(),
            "roles": statistics.mean(by_role.values()),
        }
        return {name: round(value, 3) for name, value in (whole | by_role).items()}

"""Facts about a result that hold or do not, in olmOCR-bench's format with some types added.

Text is compared by its letters alone, except by `exact`, `struck`, `markup` and `math`.
"""

import re

from rapidfuzz import fuzz

from .labelled_set import Json
from .markup import Block, Grid, letters, tex_tokens

YEAR = re.compile(r"(?<![\d,])20[012]\d\b")
DEEPEST_LEVEL = 6


def position(needle: str, text: str, max_diffs: int) -> int | None:
    needle = letters(needle)
    hit = fuzz.partial_ratio_alignment(needle, text) if len(text) >= len(needle) > 0 else None
    return hit.dest_start if hit and hit.score >= 100 * (1 - max_diffs / len(needle)) else None


def text_at(grid: Grid, row: int, column: int) -> str:
    return grid[row, column].text if (row, column) in grid else ""


def has_neighbours(check: Json, grid: Grid, row: int, column: int) -> bool:
    sides = {
        "cell": [(row, column)],
        "left": [(row, column - 1)],
        "right": [(row, column + 1)],
        "up": [(row - 1, column)],
        "down": [(row + 1, column)],
        "top_heading": [(r, column) for r in range(row)],
        "left_heading": [(row, c) for c in range(column)],
    }
    return all(
        any(letters(text_at(grid, *at)) == letters(check[side]) for at in places)
        for side, places in sides.items()
        if check.get(side)
    )


def is_amount(check: Json, grid: Grid, row: int, column: int) -> bool:
    """Alone in its cell, under its year and beside its label."""
    if re.sub(r"[$\s]", "", grid[row, column].text) != check["cell"]:
        return False
    years = [year for r in range(row) for year in YEAR.findall(text_at(grid, r, column))]
    labels = [letters(text_at(grid, row, c)) for c in range(column)]
    return years[-1:] == [check["year"]] and any(label.endswith(letters(check["row"])) for label in labels)


def is_plotted(check: Json, grid: Grid, row: int, column: int) -> bool:
    """Near a chart's value, with its category and its series in the same row or column."""
    number = re.fullmatch(r"-?\d+(\.\d+)?", re.sub(r"[,%\s]", "", grid[row, column].text))
    if not number or abs(float(number[0]) - check["value"]) > check["within"]:
        return False
    heads = {letters(cell.text) for (r, c), cell in grid.items() if (r == row) != (c == column)}
    return {letters(check["category"]), letters(check["series"])} - {""} <= heads


def is_heading(check: Json, found: list[Block]) -> bool:
    levels = {letters(block.text): block.level for block in found if block.kind == "heading"}
    above = levels.get(letters(check["deeper_than"]), DEEPEST_LEVEL) if "deeper_than" in check else 0
    return levels.get(letters(check["text"]), 0) > above


CELL_CHECKS = {"table": has_neighbours, "amount": is_amount, "plotted": is_plotted}


def passes(check: Json, markdown: str, found: list[Block]) -> bool:
    if holds := CELL_CHECKS.get(check["type"]):
        return any(holds(check, block.grid, *at) for block in found for at in block.grid)
    text, max_diffs = "".join(letters(block.text) for block in found), check.get("max_diffs", 0)
    match check["type"]:
        case "present":
            return position(check["text"], text, max_diffs) is not None
        case "absent":
            end = text[-check.get("last_n", len(text)) :]
            return bool(text) and position(check["text"], end, max_diffs) is None
        case "order":
            before, after = (position(check[side], text, max_diffs) for side in ("before", "after"))
            return before is not None and after is not None and before < after
        case "once":
            return text.count(letters(check["text"])) == 1
        case "heading":
            return is_heading(check, found)
        case "exact":
            return any(check["text"] in " ".join(block.text.split()) for block in found)
        case "struck":
            return f"~~{check['text']}~~" in markdown or f"<s>{check['text']}</s>" in markdown
        case "markup":
            return "".join(check["text"].split()) in "".join(markdown.split())
        case "math":
            return " ".join(tex_tokens(check["math"])) in " ".join(tex_tokens(markdown))
    raise ValueError(f"unknown type of check: {check['type']}")

"""Each metric compares true blocks with found ones: 0 to 1, or None where the truth has nothing to find."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import combinations, pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from .markup import COMMENT, Block, Grid, letters, tex_tokens, words

Blocks = list[Block]
Metric = Callable[[Blocks, Blocks], float | None]

NUMBER = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,]\d+)*")
FEWEST_PARAGRAPH_WORDS = 8
END_LETTERS = 12  # A paragraph is known by this many letters at each end.
SAME_HEADING = 85  # Percent.


def f1(true: Iterable[Hashable], found: Iterable[Hashable]) -> float:
    a, b = Counter(true), Counter(found)
    return 2 * (a & b).total() / max(1, a.total() + b.total())


def all_words(blocks: Blocks) -> list[str]:
    return [word for block in blocks for word in words(block.text)]


def word_f1(true: Blocks, found: Blocks) -> float:
    """The right words, in any order."""
    return f1(all_words(true), all_words(found))


def all_numbers(blocks: Blocks) -> list[str]:
    return [number for block in blocks for number in NUMBER.findall(block.text.replace("\u2212", "-"))]


def numbers(true: Blocks, found: Blocks) -> float | None:
    """The right numbers, with their signs and separators, which the other metrics ignore."""
    wanted = all_numbers(true)
    return f1(wanted, all_numbers(found)) if wanted else None


def order(true: Blocks, found: Blocks) -> float:
    """The right words in the right order: longest common subsequence."""
    return Indel.normalized_similarity(all_words(true), all_words(found))


def paragraph_ends(blocks: Blocks) -> list[tuple[str, str]]:
    long = [b for b in blocks if b.kind == "text" and len(words(b.text)) >= FEWEST_PARAGRAPH_WORDS]
    unnumbered = [re.sub(r"^\d+", "", letters(block.text)) for block in long]
    return [(text[:END_LETTERS], text[-END_LETTERS:]) for text in unnumbered]


def paragraphs(true: Blocks, found: Blocks) -> float | None:
    """Paragraphs that start and end where the true ones do."""
    wanted = paragraph_ends(true)
    return f1(wanted, paragraph_ends(found)) if wanted else None


def all_headings(blocks: Blocks) -> list[tuple[str, int]]:
    return [(letters(block.text), block.level) for block in blocks if block.kind == "heading"]


def matched_levels(true: Blocks, found: Blocks) -> list[tuple[int, int]]:
    """The true and the found level of each heading that matches."""
    free, levels = all_headings(found), []
    for text, level in all_headings(true):
        likeness = [fuzz.ratio(text, other) for other, _ in free]
        if (best := max(likeness, default=0)) >= SAME_HEADING:
            _, found_level = free.pop(likeness.index(best))
            levels.append((level, found_level))
    return levels


def headings(true: Blocks, found: Blocks) -> float | None:
    wanted, got = len(all_headings(true)), len(all_headings(found))
    return 2 * len(matched_levels(true, found)) / (wanted + got) if wanted else None


def outline(true: Blocks, found: Blocks) -> float | None:
    """Heading F1, times the share of matched pairs that keep their relative depth."""
    pairs = list(combinations(matched_levels(true, found), 2))
    kept = sum((a < b, a > b) == (x < y, x > y) for (a, x), (b, y) in pairs)
    score = headings(true, found)
    return score and score * (kept / len(pairs) if pairs else 1)


def neighbours(grid: Grid) -> list[tuple[str, str, int]]:
    """Each filled cell with the next filled one to its right (axis 0) and below (axis 1)."""
    pairs = set()
    for axis in (0, 1):
        filled = sorted((at[axis], at[1 - axis], cell) for at, cell in grid.items() if letters(cell.text))
        for (line, _, cell), (next_line, _, next_cell) in pairwise(filled):
            if line == next_line and cell.number != next_cell.number:
                pairs.add((cell, next_cell, axis))
    return [(letters(a.text), letters(b.text), axis) for a, b, axis in pairs]


def tables(true: Blocks, found: Blocks) -> float | None:
    """Cell adjacency F1 over the whole document, as in ICDAR 2013: invented tables count against it."""
    wanted, got = ([pair for b in blocks for pair in neighbours(b.grid)] for blocks in (true, found))
    return f1(wanted, got) if wanted else None


def no_false_tables(true: Blocks, found: Blocks) -> float | None:
    """In a document without tables, the share of words kept out of them."""
    if any(block.grid for block in true):
        return None
    return len(all_words([block for block in found if not block.grid])) / max(1, len(all_words(found)))


def tex(true: str, found: str) -> float:
    """The right TeX tokens in the right order. It reads source, which parsing as Markdown would change."""
    return Indel.normalized_similarity(tex_tokens(true), tex_tokens(COMMENT.sub("", found)))

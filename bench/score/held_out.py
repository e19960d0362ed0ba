"""A third of a set is only measured, never looked at, so that rules fitted to the rest show up."""

import zlib
from pathlib import Path

from .labelled_set import Marks


def is_held_out(file: Path) -> bool:
    return zlib.crc32(file.name.encode()) % 3 == 0


def held_out(marks: dict[Path, Marks]) -> dict[Path, Marks]:
    return {file: its_marks for file, its_marks in marks.items() if is_held_out(file)}


def the_rest(marks: dict[Path, Marks]) -> dict[Path, Marks]:
    return {file: its_marks for file, its_marks in marks.items() if not is_held_out(file)}

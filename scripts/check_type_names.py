"""Rejects two types of one name in one namespace. The linker would silently mix their methods."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# clang-format sets these at the margin, and nested types further in.
LANDMARK = re.compile(
    r"^namespace (?P<opens>[\w:]*) ?\{|^(?P<closes>\}  // namespace)"
    r"|^(?:struct|class|enum class) (?P<type>\w+)(?: final)?(?: : [^;{]+)? \{",
    re.M,
)


def visible_types(path: Path) -> Iterator[str]:
    namespaces: list[str] = []
    for found in LANDMARK.finditer(path.read_text()):
        if found["opens"] is not None:
            namespaces.append(found["opens"])
        elif found["closes"]:
            namespaces.pop()
        elif all(namespaces):
            yield "::".join([*namespaces, found["type"]])


def clashes() -> Iterator[str]:
    places = defaultdict(list)
    for path in sorted([*ROOT.glob("src/**/*.cpp"), *ROOT.glob("src/**/*.h"), *ROOT.glob("fuzz/*.[ch]*")]):
        for name in visible_types(path):
            places[name].append(str(path.relative_to(ROOT)))
    return (f"{name} is defined in {' and '.join(paths)}" for name, paths in places.items() if len(paths) > 1)


if __name__ == "__main__":
    sys.exit("\n".join(clashes()) or None)

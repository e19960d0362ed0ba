"""Rejects an include that the folder table in docs/architecture.md does not allow."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def allowed_folders() -> dict[str, set[str]]:
    table = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M)
    return {folder: {folder, *re.findall(r"`(\w+)`", uses)} for folder, uses in table}


def violations() -> Iterator[str]:
    allowed = allowed_folders()
    for path in sorted([*ROOT.glob("src/**/*.cpp"), *ROOT.glob("src/**/*.h")]):
        folder = path.relative_to(ROOT).parts[1]
        for used in re.findall(r'^#include "([^/"]+)/', path.read_text(), re.M):
            if used not in allowed.get(folder, set()):
                yield f"{path.relative_to(ROOT)}: {folder} may not include from {used}"


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or None)

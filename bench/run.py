"""Measures Bifolio. Prints Markdown tables; docs/performance.md explains them."""

import argparse
import os
import tempfile
from pathlib import Path

import corpus
import damage
import interfaces
import limits
import scale
import soak
import sweep
from measure import ROOT, describe_machine

WITH_KIT = {"pdf": corpus.pdf, "ocr": corpus.ocr, "forced-ocr": corpus.forced_ocr, "office": corpus.office}
WITH_KIT |= {"damage": damage.run_all, "sweep": sweep.run_all}
ALONE = {"latency": interfaces.latency, "interfaces": interfaces.every_operation, "scale": scale.run_all}
ALONE |= {"soak": soak.run_all, "limits": limits.run_all}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", choices=[*WITH_KIT, *ALONE], help="default: pdf ocr latency")
    parser.add_argument("--peers", nargs="*", help="run only these peers; none for Bifolio alone")
    parser.add_argument("--repeats", type=int, default=3, help="runs whose median is taken")
    arguments = parser.parse_args()
    kit = corpus.Kit(Path(os.environ["BIFOLIO_BENCH_KIT"]), arguments.peers, arguments.repeats)

    os.environ["XDG_CACHE_HOME"] = str(ROOT / "build/bench-cache")
    print(describe_machine())
    for suite in arguments.suites or ["pdf", "ocr", "latency"]:
        if suite in ALONE:
            with tempfile.TemporaryDirectory(dir=ROOT / "build") as scratch:
                ALONE[suite](Path(scratch))
        elif (kit.folder / "score").is_dir():
            WITH_KIT[suite](kit)
        else:
            parser.error(f"{suite} needs the corpus and the scorer: set BIFOLIO_BENCH_KIT to their folder")


if __name__ == "__main__":
    main()

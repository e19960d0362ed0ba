"""Measures Bifolio. Prints Markdown tables; docs/performance.md explains them."""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import corpus
import damage
import interfaces
import limits
import scale
import soak
import sweep
from measure import ROOT, describe_machine
from peers import PEERS
from score.sets import SETS

WITH_KIT = {"pdf": corpus.pdf, "ocr": corpus.ocr, "forced-ocr": corpus.forced_ocr, "office": corpus.office}
WITH_KIT |= {"damage": damage.run_all, "sweep": sweep.run_all}
WITH_KIT |= {name: partial(corpus.one_set, name) for name in SETS}
ALONE = {"latency": interfaces.latency, "interfaces": interfaces.every_operation, "scale": scale.run_all}
ALONE |= {"soak": soak.run_all, "limits": limits.run_all}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "suites",
        nargs="*",
        choices=[*WITH_KIT, *ALONE],
        metavar="SUITE",
        help="%(choices)s; default: pdf ocr latency",
    )
    parser.add_argument(
        "--peers",
        nargs="*",
        choices=PEERS,
        metavar="PEER",
        help="run only these of %(choices)s; none for Bifolio alone, as is the default for a single set",
    )
    parser.add_argument("--repeats", type=int, default=3, help="runs whose median is taken")
    parser.add_argument("--ocr", choices=["auto", "off", "force"], default="auto", help="for a single set")
    parser.add_argument(
        "--each", action="store_true", help="list each file's scores and failures, unless it is held out"
    )
    parser.add_argument("--only", nargs="+", default=[], metavar="CATEGORY", help="of olmocr")
    parser.add_argument(
        "--olmocr-bench",
        type=Path,
        metavar="DIR",
        help="that benchmark's own download, in place of the corpus's part of it",
    )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    kit = corpus.Kit(
        folder=Path(os.environ["BIFOLIO_BENCH_KIT"]),
        peers=arguments.peers,
        repeats=arguments.repeats,
        ocr=arguments.ocr,
        each=arguments.each,
        olmocr_download=arguments.olmocr_bench,
        olmocr_categories=arguments.only,
    )
    os.environ["XDG_CACHE_HOME"] = str(ROOT / "build/bench-cache")
    print(describe_machine())
    for suite in arguments.suites or ["pdf", "ocr", "latency"]:
        if suite in ALONE:
            with tempfile.TemporaryDirectory(dir=ROOT / "build") as scratch:
                ALONE[suite](Path(scratch))
        elif (kit.folder / "corpus").is_dir() or (suite == "olmocr" and kit.olmocr_download):
            WITH_KIT[suite](kit)
        else:
            sys.exit(f"{suite} needs the corpus: set BIFOLIO_BENCH_KIT to the folder that holds corpus/")


if __name__ == "__main__":
    main()

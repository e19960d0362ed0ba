"""The scorer of bench/, on labels and results small enough to score by hand."""

import json
from pathlib import Path

import pytest
from score import metrics
from score.checks import passes
from score.documents import Documents
from score.held_out import held_out, the_rest
from score.markup import parse
from score.olmocr_bench import OlmocrBench, Outcome, as_shown
from score.regions import Regions

FIRST = "The pilot boards the ship at the outer buoy."
SECOND = "Two tugs then bring her in to the north quay."
STATEMENT = "| | 2023 | 2022 |\n|-|-|-|\n| Net sales | $ 1,200 | 900 |\n| Costs | (70) | 60 |"
SPANNING = '<table><tr><td colspan="2">a</td></tr><tr><td>b</td><td>c</td></tr></table>'
PAGE = f"# Port\n\n## Pilots\n\n{FIRST}\n\n{SECOND} ~~Never~~ $x^{{2}}$\n\n{STATEMENT}"


def write(folder, files):
    """A dict is written as JSON, and a list as JSON lines."""
    for name, content in files.items():
        rows = [content] if isinstance(content, dict) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(rows if isinstance(rows, str) else "\n".join(map(json.dumps, rows)))
    return folder


def figures(labelled, results):
    return labelled.figures(labelled.mark_all(results).values())


@pytest.mark.parametrize(
    ("metric", "true", "found", "expected"),
    [
        (metrics.word_f1, "a b c", "C, *b* <!-- a --> x y z", 2 * 2 / 8),
        (metrics.word_f1, "港口 a", "港 a", 2 * 2 / 5),
        (metrics.word_f1, "a", "", 0),
        (metrics.numbers, "at -5 or 1,200.5", "at \u22125 or 1.200,5", 1 / 2),
        (metrics.numbers, "none", "7", None),
        (metrics.order, "a b c d", "c d a b", 1 / 2),
        (metrics.paragraphs, f"{FIRST}\n\n{SECOND}", f"1. {FIRST}\n\nToo short.", 2 / 3),
        (metrics.paragraphs, f"{FIRST}\n\n{SECOND}", f"{FIRST} {SECOND}", 0),
        (metrics.headings, "# Introduction\n# Tides", "## lntroduction\nTides", 2 / 3),
        (metrics.headings, "# Tides", "# Tides\n# Tides", 2 / 3),
        (metrics.headings, "Tides", "# Tides", None),
        (metrics.outline, "# Port\n## Tugs\n## Quays", "## Port\n### Tugs\n### Quays", 1),
        (metrics.outline, "# Port\n## Tugs\n## Quays", "# Port\n# Tugs\n## Quays", 1 / 3),
        (metrics.tables, SPANNING, "| a | |\n|-|-|\n| b | c |", 2 * 2 / 5),
        (metrics.tables, SPANNING, f"{SPANNING}\n\n| x | y |\n|-|-|", 2 * 3 / 7),
        (metrics.no_false_tables, "a b c d", f"{SPANNING}\n\nd", 1 / 4),
        (metrics.no_false_tables, SPANNING, SPANNING, None),
    ],
)
def test_metric(metric, true, found, expected):
    assert metric(parse(true), parse(found)) == pytest.approx(expected)


def test_tex_ignores_spacing_but_not_symbols():
    assert metrics.tex(r"\left( a \, + b \right)", "$(a+{b})$") == 1
    assert metrics.tex(r"\alpha + b", r"\beta + b") == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("kind", "holds", "broken_by"),
    [
        ("present", {"text": "OUTER-buoy"}, {"text": "inner buoy"}),
        ("present", {"text": "outer bxoy", "max_diffs": 2}, {"max_diffs": 0}),
        ("absent", {"text": "pilot boards", "last_n": 20}, {"last_n": 500}),
        ("order", {"before": "outer buoy", "after": "north quay"}, {"after": "pilot boards"}),
        ("once", {"text": "tugs"}, {"text": "pilot"}),
        ("exact", {"text": "The pilot"}, {"text": "the pilot"}),
        ("heading", {"text": "Pilots", "deeper_than": "Port"}, {"text": "Port"}),
        ("struck", {"text": "Never"}, {"text": "quay"}),
        ("markup", {"text": "## Pilots"}, {"text": "### Pilots"}),
        ("math", {"math": "x^2"}, {"math": "x_2"}),
        ("table", {"cell": "60", "up": "900", "left_heading": "Costs"}, {"up": "2022"}),
        ("amount", {"cell": "1,200", "row": "net sales", "year": "2023"}, {"year": "2022"}),
        ("amount", {"cell": "(70)", "row": "Costs", "year": "2023"}, {"cell": "70"}),
        ("amount", {"cell": "60", "row": "Costs", "year": "2022"}, {"row": "Net sales"}),
        ("plotted", {"value": 62, "within": 3, "category": "Costs", "series": "2022"}, {"within": 1}),
        ("plotted", {"value": 60, "within": 0, "category": "Costs", "series": ""}, {"series": "2023"}),
    ],
)
def test_check(kind, holds, broken_by):
    check = {"type": kind, **holds}
    assert passes(check, PAGE, parse(PAGE))
    assert not passes(check | broken_by, PAGE, parse(PAGE))
    assert not passes(check, "", [])


def test_a_check_of_unknown_type_is_an_error():
    with pytest.raises(ValueError, match="presnet"):
        passes({"type": "presnet"}, PAGE, parse(PAGE))


def test_figures_are_means_over_files_and_a_missing_result_scores_nothing(tmp_path):
    files = {"a.png": "", "a.txt": "tide 12", "b.png": "", "b.txt": "ebb", "c.png": "", "c.txt": "flood"}
    results = write(tmp_path / "results", {"a.png.md": "tide 13", "b.png.md": "ebb"})
    assert figures(Documents(write(tmp_path / "set", files)), results) == {"word_f1": 0.5, "numbers": 0}


def test_table_labels_keep_their_spans(tmp_path):
    icdar = """<document><table>
      <region><cell start-row="0" start-col="0" end-col="1"><content>a</content></cell></region>
      <region row-increment="1">
        <cell start-row="0" start-col="0"><content>b</content></cell>
        <cell start-row="0" start-col="1"><content>c</content></cell>
      </region>
    </table></document>"""
    tags = ["<tr>", "<td", ' colspan="2"', ">", "</td>", "</tr>", "<tr>", *["<td>", "</td>"] * 2, "</tr>"]
    cells = [{"tokens": ["<b>", letter, "</b>"]} for letter in "abc"]
    pubtabnet = {"html": {"structure": {"tokens": tags}, "cells": cells}}
    folder = write(tmp_path / "set", {"a.pdf": "", "a.xml": icdar, "b.png": "", "b.json": pubtabnet})
    results = write(tmp_path / "results", {"a.pdf.md": SPANNING, "b.png.md": SPANNING})
    assert figures(Documents(folder), results) == {"tables": 1}


def test_failed_checks_are_listed_under_their_file(tmp_path):
    checks = [{"pdf": "a.pdf", "type": "present", "text": text} for text in ("tide", "ebb")]
    labelled = Documents(write(tmp_path / "set", {"a.pdf": "", "checks.jsonl": checks}))
    marks = labelled.mark_all(write(tmp_path / "results", {"a.pdf.md": "tide"}))
    assert list(labelled.describe(marks)) == [
        "a.pdf checks=0.5 whole=0.0",
        f"  failed {json.dumps(checks[1])}",
    ]


def test_a_region_needs_its_bounds_and_its_role(tmp_path):
    boxes = [[0, top, 1, top + 0.25] for top in (0, 0.25, 0.5, 0.75)]
    label = {
        "regions": list(zip(["heading", "list", "text", "text"], boxes, strict=True)),
        "text": [[box, 10] for box in boxes],
    }
    mistaken_list = {"type": "paragraph", "box": [0, 50, 100, 100]}
    merged_texts = {"type": "paragraph", "box": [0, 100, 100, 200]}
    heading = {"type": "heading", "box": [0, 0, 100, 50], "children": [mistaken_list, merged_texts]}
    tree = {"pages": [{"width": 100, "height": 200}], "children": [heading]}
    labelled = Regions(write(tmp_path / "set", {"a.pdf": "", "a.json": label}))
    assert figures(labelled, write(tmp_path / "results", {"a.pdf.json": tree})) == pytest.approx(
        {"bounds": 4 / 7, "blocks": 2 / 7, "roles": 1 / 3, "heading": 1, "list": 0, "text": 0}, abs=0.001
    )


def test_a_file_is_held_out_by_its_name_alone():
    marks = {Path(folder, f"{number}.pdf"): number for folder in ("a", "b") for number in range(10)}
    assert list(held_out(marks).values()) == [2, 3, 6, 7, 9] * 2
    assert the_rest(marks) == {file: number for file, number in marks.items() if file not in held_out(marks)}


@pytest.fixture
def download(tmp_path):
    """Laid out as olmOCR-bench's own, in which names recur across categories."""
    return write(
        tmp_path / "olmOCR-bench",
        {
            "bench_data/pdfs/old_scans/1.pdf": "",
            "bench_data/pdfs/tables/1.pdf": "",
            "bench_data/old_scans.jsonl": [{"pdf": "old_scans/1.pdf", "type": "baseline"}],
            "bench_data/table_tests.jsonl": [{"pdf": "tables/1.pdf", "type": "table"}],
        },
    )


def test_olmocr_bench_opens_its_download(download):
    pdfs, bench = download / "bench_data/pdfs", OlmocrBench(download)
    assert bench.batches(Path("out")) == {
        Path("out", c): [pdfs / c / "1.pdf"] for c in ("old_scans", "tables")
    }
    assert [[name for name, _ in bench.tests[file]] for file in bench.files] == [
        ["old_scans"],
        ["table_tests", "baseline"],
    ]
    assert OlmocrBench(download / "bench_data", ["table_tests"]).files == [pdfs / "tables/1.pdf"]


def test_olmocr_bench_refuses_what_would_give_a_false_figure(download):
    with pytest.raises(ValueError, match="no category tables"):
        OlmocrBench(download, ["tables"])
    with pytest.raises(FileNotFoundError, match="no .jsonl"):
        OlmocrBench(download.parent)
    (download / "bench_data/pdfs/tables/1.pdf").unlink()
    with pytest.raises(FileNotFoundError, match="lacks 1 of its pages"):
        OlmocrBench(download)


def test_olmocr_overall_is_the_mean_of_every_category(download):
    scan = [Outcome("old_scans", {}, passed) for passed in (True, False, False, False)]
    table = [Outcome("table_tests", {}, True), Outcome("baseline", {}, True)]
    bench = OlmocrBench(download)
    assert bench.figures([scan, table]) == {
        "old_scans": 25,
        "table_tests": 100,
        "baseline": 100,
        "overall": 75,
    }
    assert bench.figures([scan]) == OlmocrBench(download, ["old_scans"]).figures([scan]) == {"old_scans": 25}


def test_olmocr_sees_no_comments_and_no_escapes_outside_formulas():
    assert as_shown("<!-- p1 -->\n\n" + r"a\_b $c\_d$") == r"a_b $c\_d$"

"""read --explain and view --explain: the rules behind each block, and the candidates that were rejected."""

import json

import pytest
from office_files import paragraph, word_file
from pdf_pages import Sheets, show
from pdfs import make_pdf, scan_of
from PIL import Image, ImageChops
from trees import blocks_of

PROSE = "The ferry crossed the sound every day last winter, and the harbour stayed free of ice."
FARES = [["Route", "Single", "Return"], ["North", "4.50", "8.00"], ["South", "5.20", "9.10"]]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A heading, prose and a table; then a list that is set like a table."""
    prose = "".join(show(PROSE, y=670 - 14 * n, size=11) for n in range(4))
    table = "".join(
        show(text, 72 + 120 * column, 570 - 18 * row, size=11)
        for row, cells in enumerate(FARES)
        for column, text in enumerate(cells)
    )
    steps = "".join(
        show(f"{n + 1}.", y=570 - 18 * n, size=11) + show(step, 110, 570 - 18 * n, size=11)
        for n, step in enumerate(
            ["Cast off the lines", "Sound the horn", "Leave the harbour", "Set a course"]
        )
    )
    sheets = Sheets()
    sheets.page(show("Winter service", font="Helvetica-Bold", size=18) + prose + table)
    sheets.page(prose + steps)
    return sheets.save(tmp_path_factory.mktemp("report"))


def explained(bifolio, *arguments):
    return json.loads(bifolio.read("--explain", *arguments))


def without_reasons(node):
    if isinstance(node, list):
        return [without_reasons(item) for item in node]
    if isinstance(node, dict):
        return {key: without_reasons(value) for key, value in node.items() if key not in ("why", "rejected")}
    return node


def test_blocks_have_reasons_and_pages_have_rejections(bifolio, report):
    tree = explained(bifolio, report)
    why = {block["type"]: block["why"] for block in blocks_of(tree)}
    assert all(block["why"] for block in blocks_of(tree))
    assert any(rule.startswith("heading.") for rule in why["heading"])
    assert any(rule.startswith("table.") for rule in why["table"])
    rejected = next(entry for entry in tree["pages"][1]["rejected"] if entry["candidate"] == "table")
    assert rejected["rule"].startswith("not_table.") and rejected["box"][1] < 230 < 280 < rejected["box"][3]


@pytest.mark.parametrize("order", [(True, False), (False, True)])
def test_explaining_changes_nothing_else_and_is_cached_apart(bifolio, report, tmp_path, order):
    def read(explain):
        return bifolio.tree(report, *["--explain"] * explain, env={"XDG_CACHE_HOME": tmp_path})

    first = {explain: read(explain) for explain in order}
    assert first[True] != first[False] == without_reasons(first[True])
    assert {explain: read(explain) for explain in order} == first


@pytest.mark.parametrize("at", ["p2", "p1.2", "t1.3", "Winter service"])
def test_a_part_has_the_reasons_that_it_has_in_the_whole(bifolio, report, at):
    whole, part = explained(bifolio, report), explained(bifolio, report, "--at", at)
    why = {block["id"]: block["why"] for block in blocks_of(whole)}
    assert (
        [block["why"] for block in blocks_of(part)] == [why[block["id"]] for block in blocks_of(part)] != []
    )
    assert all(page["rejected"] == whole["pages"][page["number"] - 1]["rejected"] for page in part["pages"])


def test_a_batch_is_written_again_when_it_is_to_be_explained(bifolio, report, tmp_path):
    for options in (["--format", "json"], ["--explain"], ["--format", "json"]):
        bifolio.read(report, "--out", tmp_path, *options)
        assert ('"why"' in (tmp_path / "made.pdf.json").read_text()) == ("--explain" in options)


@pytest.mark.parametrize("name", ["scan.png", "scan.pdf"])
def test_a_scan_is_explained(bifolio, tmp_path, name):
    scan, path = scan_of("The harbour is closed until Monday."), tmp_path / name
    if name.endswith(".pdf"):
        path.write_bytes(make_pdf([scan]))
    else:
        scan.save(path)
    assert "rejected" not in bifolio.tree(path)["pages"][0]
    tree = explained(bifolio, path)
    assert "rejected" in tree["pages"][0]
    assert [bool(block["why"]) for block in blocks_of(tree) if block["origin"] == "ocr"] == [True]


def test_an_office_file_says_that_there_is_nothing_to_explain(bifolio, tmp_path):
    path = word_file(tmp_path / "a.docx", paragraph(PROSE))
    tree = explained(bifolio, path)
    assert "no layout rules" in tree["notices"][0]["message"] and not bifolio.tree(path)["notices"]
    assert tree["children"] == bifolio.tree(path)["children"]


@pytest.mark.parametrize("options", [["--explain", "--format", "markdown"], ["--format", "csv", "--explain"]])
def test_another_format_is_an_error(bifolio, report, options):
    done = bifolio.run("read", report, *options, status=2)
    assert "--explain writes JSON" in done.stderr and not done.stdout


def test_a_view_has_its_rules_beside_the_page(bifolio, report, tmp_path):
    def view(*options):
        bifolio.run("view", report, "--at", "p2", "--out", tmp_path / "view.png", *options)
        return Image.open(tmp_path / "view.png").convert("RGB")

    boxed, explaining = view("--boxes"), view("--explain")
    assert explaining.height == boxed.height and explaining.width > boxed.width
    assert len(explaining.crop((boxed.width + 10, 0, *explaining.size)).getcolors(1 << 24)) > 1
    assert ImageChops.difference(boxed, explaining.crop((0, 0, *boxed.size))).getbbox()

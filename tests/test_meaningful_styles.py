"""A strike or a raised digit changes what is said, so no format and no tool may drop it."""

import json

import pytest
from office_files import paragraph, run, word_file
from pdf_pages import Sheets, show
from serving import Stdio
from trees import texts_of


def contract(folder, marks):
    """A redline and a table of powers. Without `marks` it has the same characters, level and unstruck."""

    def amounts(x, y):
        return show("5,0007,500", x, y) + (f"{x} {y + 4} m {x + 30} {y + 4} l S " if marks else "")

    def power(x, y):
        return show("2", x, y) + show("128", x + 6.7, y + 4 * marks, size=8 if marks else 12)

    content = show("The fee is", y=700) + amounts(130, 700) + show("euros a month.", 194, 700)
    content += show("The cipher has", y=670) + power(156, 670) + show("keys in all.", 186, 670)
    content += "".join(show(text, x, 600) for x, text in [(80, "Plan"), (200, "Keys"), (320, "Fee")])
    content += show("Basic", 80, 580) + show("64", 200, 580) + show("900", 320, 580)
    content += show("Full", 80, 560) + power(200, 560) + amounts(320, 560)
    content += "".join(f"72 {y} m 432 {y} l S " for y in (554, 574, 594, 614))
    content += "".join(f"{x} 554 m {x} 614 l S " for x in (72, 192, 312, 432))
    sheets = Sheets()
    sheets.page(content)
    return sheets.save(folder)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    return contract(tmp_path_factory.mktemp("marked"), marks=True)


def test_text_and_csv_spell_them_out(bifolio, marked):
    text = bifolio.read(marked, "--format", "text")
    assert "The fee is ~~5,000~~ 7,500 euros" in text and "has 2¹²⁸ keys" in text
    assert "Full\t2¹²⁸\t~~5,000~~ 7,500" in text
    assert 'Full,2¹²⁸,"~~5,000~~ 7,500"' in bifolio.read(marked, "--format", "csv")


@pytest.mark.parametrize(
    ("quote", "verdict"),
    [
        ("The fee is 7,500 euros a month", "EXACT"),
        ("The fee is 5,000 7,500 euros a month", "DIFFERS"),
        ("The fee is 5,000 euros a month", "DIFFERS"),
        ("The cipher has 2¹²⁸ keys in all", "EXACT"),
        ("The cipher has 2128 keys in all", "DIFFERS"),
    ],
)
def test_verify_heeds_them(bifolio, marked, quote, verdict):
    assert bifolio.run("verify", quote, marked, status=None).stdout.startswith(verdict)


def test_compare_sees_them(bifolio, marked, tmp_path):
    report = bifolio.run("compare", contract(tmp_path, marks=False), marked, status=None).stdout
    assert report.count("~~5,000~~") == 2 and report.count("2¹²⁸") >= 2


@pytest.mark.parametrize(
    ("tool", "source"),
    [
        ("recognize_text", "image"),
        ("recognize_layout", "image"),
        ("nextpdf_extract_text", "pdf_path"),
        ("nextpdf_extract_tables", "pdf_path"),
        ("nextpdf_get_ast", "pdf_path"),
    ],
)
def test_the_compatible_tools_keep_them(bifolio, marked, tool, source):
    with Stdio(bifolio) as server:
        body = json.dumps(server.body(tool, **{source: marked}), ensure_ascii=False)
    assert "~~5,000~~ 7,500" in body and ("2¹²⁸" in body or "2<sup>128</sup>" in body)
    assert "2128" not in body and "5,0007" not in body


@pytest.mark.parametrize(("before", "struck", "after"), [("20", "24", "25"), ("A", "1", ".5")])
def test_a_strike_within_a_word_fuses_in_no_format(bifolio, tmp_path, before, struck, after):
    body = paragraph(run(f"Due in {before}") + run(struck, "<w:strike/>") + run(f"{after} at the latest"))
    path = word_file(tmp_path / "a.docx", body)
    for name in ["markdown", "text", "chunks"]:
        assert f"{before} ~~{struck}~~ {after}" in bifolio.read(path, "--format", name)
    assert f"{before} <s>{struck}</s> {after}" in bifolio.read(path, "--format", "html").replace("del>", "s>")
    assert texts_of(bifolio.tree(path)) == [f"Due in {before} {struck} {after} at the latest"]
    fused = f"Due in {before}{struck}{after} at the latest"
    assert bifolio.run("verify", fused, path, status=None).stdout.startswith("DIFFERS")

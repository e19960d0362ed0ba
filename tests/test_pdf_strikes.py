"""A line through words strikes them, and no other line does."""

import pytest
from pdf_pages import Sheets, one_page, show
from trees import blocks_of

# Courier's letters are 6 points wide at this size, so the amount lies from 96 to 126.
CLAUSE = show("Pay 5,000 in May.", font="Courier", size=10)
STRUCK = "Pay [5,000] in May."


def line(left, right, y=703):
    return f"{left} {y} m {right} {y} l S "


@pytest.fixture
def marked(bifolio):
    """The text of a file, with what is struck in brackets."""

    def text_of(block):
        text = block.get("text", "")
        for span in reversed([span for span in block.get("spans", []) if span.get("struck")]):
            text = f"{text[: span['begin']]}[{text[span['begin'] : span['end']]}]{text[span['end'] :]}"
        return text

    return lambda path, ocr="off": " ".join(map(text_of, blocks_of(bifolio.tree("--ocr", ocr, path)))).strip()


@pytest.mark.parametrize(
    ("drawing", "text"),
    [
        (line(96, 126), STRUCK),
        ("96 702.7 30 .6 re f", STRUCK),
        (line(96, 126, 702) + line(96, 126, 704), STRUCK),
        ("1 0 0 RG " + line(94, 129), STRUCK),
        ("".join(line(x, x + 6) for x in range(96, 126, 6)), STRUCK),
        (line(96, 126) + line(132, 144), "Pay [5,000 in] May."),
        (line(72, 174), "[Pay 5,000 in May.]"),
        (line(150, 168), "Pay 5,000 in [May]."),
        (line(30, 90), "[Pay] 5,000 in May."),
    ],
    ids=[
        "stroked",
        "filled",
        "double",
        "red",
        "by letter",
        "by word",
        "by line",
        "before a stop",
        "with a tab",
    ],
)
def test_a_line_through_words_strikes_them(marked, tmp_path, drawing, text):
    assert marked(one_page(tmp_path, CLAUSE + drawing)) == text


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["", "0 1 -1 0 900 100 cm "])
def test_turned_text_is_struck_too(marked, tmp_path, rotate, matrix):
    assert marked(one_page(tmp_path, matrix + CLAUSE + line(96, 126), Rotate=rotate)) == STRUCK


@pytest.mark.parametrize(
    ("printed", "left", "right", "text"),
    [
        ("Pay $5,0007,500.", 102, 132, "Pay $[5,000] 7,500."),
        ("Pay 7,5005,000.", 126, 156, "Pay 7,500 [5,000]."),
        ("Pay .25.50 each", 96, 114, "Pay [.25] .50 each"),
        ("You shallmay pay", 96, 126, "You [shall] may pay"),
    ],
)
def test_struck_words_never_fuse_with_their_replacement(marked, tmp_path, printed, left, right, text):
    assert marked(one_page(tmp_path, show(printed, font="Courier", size=10) + line(left, right))) == text


@pytest.mark.parametrize(
    "drawing",
    [
        line(96, 126, 698.5),
        line(96, 126, 708),
        line(20, 400),
        "".join(line(x, x + 54) for x in range(18, 400, 54)),
        ".8 G " + "".join(line(70, 180, y) for y in (683, 703, 723)) + "0 G ",
        "96 703 30 40 re S ",
        line(176, 300),
    ],
    ids=["underline", "overline", "grid line", "rule by cell", "ruled paper", "box", "blank"],
)
def test_other_lines_strike_nothing(marked, tmp_path, drawing):
    assert marked(one_page(tmp_path, drawing + CLAUSE)) == "Pay 5,000 in May."


def test_a_strike_is_no_rule_of_its_table(bifolio, tmp_path):
    rows = [("Item", "Price"), ("Anchors", "5,000"), ("Chains", "300")]
    content = "".join(
        f"{x - 4} {694 - 20 * n} 60 20 re S " + show(text, x, 700 - 20 * n, "Courier", 10)
        for n, row in enumerate(rows)
        for x, text in zip((72, 132), row, strict=True)
    )
    tree = bifolio.tree(one_page(tmp_path, content + line(72, 114, 683) + line(132, 162, 683)))
    [table] = blocks_of(tree)
    struck = [cell["text"] for cell in table["cells"] if any(s.get("struck") for s in cell.get("spans", []))]
    assert (table["rows"], struck) == (3, ["Anchors", "5,000"])


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize(
    ("subtype", "entries", "text"),
    [
        ("/StrikeOut", {}, "[Pay 5,000 in] May."),
        ("/StrikeOut", {"QuadPoints": [96, 709, 126, 709, 96, 697, 126, 697]}, STRUCK),
        ("/StrikeOut", {"F": 2}, "Pay 5,000 in May."),
        ("/Line", {"L": [72, 703, 144, 703]}, "[Pay 5,000 in] May."),
        ("/Underline", {}, "Pay 5,000 in May."),
        ("/Highlight", {"C": [1, 1, 0]}, "Pay 5,000 in May."),
    ],
)
def test_annotations_that_strike(marked, tmp_path, rotate, subtype, entries, text):
    sheets = Sheets()
    sheets.annotate(sheets.page(CLAUSE, Rotate=rotate), subtype, [72, 697, 144, 709], **entries)
    assert marked(sheets.save(tmp_path)) == text


@pytest.mark.parametrize(
    ("height", "text"), [(703.6, "pay [5,000 dollars] within"), (698, "pay 5,000 dollars within")]
)
def test_a_scan_is_struck_too(marked, tmp_path, height, text):
    clause = show("The buyer shall pay 5,000 dollars within thirty days.")
    assert text in marked(one_page(tmp_path, clause + ".7 w " + line(179, 248, height)), ocr="force")

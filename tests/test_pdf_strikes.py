"""A line through words strikes them, and no other line does."""

import pytest
from pdf_pages import Sheets, one_page, show
from pikepdf import Dictionary, Name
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


PASSAGE = "".join(
    show("The buyer shall pay all dues and tolls.", y=700 - 12 * n, font="Courier", size=10) for n in range(4)
)


def slash(left, bottom, right, top):
    return f"{left} {bottom} m {right} {top} l S "


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize(
    ("drawing", "text"),
    [
        (slash(96, 699, 126, 708), STRUCK),
        (slash(95, 698, 127, 709) + slash(95, 709, 127, 698), STRUCK),
        (slash(60, 640, 160, 760), "Pay 5,000 in May."),
        (slash(126, 703, 200, 660), "Pay 5,000 in May."),
    ],
    ids=["slash", "cross", "line of a chart", "pointer"],
)
def test_a_slash_crosses_out_the_words_that_it_spans(marked, tmp_path, rotate, drawing, text):
    assert marked(one_page(tmp_path, CLAUSE + drawing, Rotate=rotate)) == text


def test_a_cross_cancels_a_passage(marked, tmp_path):
    content = PASSAGE + show("This stays.", y=620) + slash(72, 662, 304, 708) + slash(72, 708, 304, 662)
    struck, live = marked(one_page(tmp_path, content)).rsplit("]", 1)
    assert (struck[0], struck.count("tolls."), live) == ("[", 4, " This stays.")


def test_a_stroke_over_part_of_a_passage_has_a_notice(bifolio, marked, tmp_path):
    path = one_page(tmp_path, PASSAGE + slash(130, 662, 230, 708))
    assert "[" not in marked(path)
    assert "may cross it out" in bifolio.read(path)


def test_the_diagonal_of_a_corner_cell_strikes_nothing(bifolio, marked, tmp_path):
    path = one_page(tmp_path, show("Year", 140, 705) + show("Pier", 75, 683) + slash(72, 718, 172, 678))
    assert "[" not in marked(path) and "cross" not in bifolio.read(path)


@pytest.mark.parametrize(
    ("subtype", "entries", "text"),
    [
        ("/Line", {"L": [96, 696, 126, 711]}, STRUCK),
        ("/Ink", {"InkList": [[v for n in range(11) for v in (96 + 3 * n, 696 + 15 * (n % 2))]]}, STRUCK),
        ("/Ink", {"InkList": [[94, 696, 128, 696, 128, 711, 94, 711, 94, 696]]}, "Pay 5,000 in May."),
        ("/Ink", {"InkList": [[96, 700, 126, 706]], "CA": 0.4}, "Pay 5,000 in May."),
    ],
    ids=["slash", "scribble", "ring", "highlighter"],
)
def test_annotations_that_cross_out(marked, tmp_path, subtype, entries, text):
    sheets = Sheets()
    sheets.annotate(sheets.page(CLAUSE), subtype, [92, 694, 130, 713], **entries)
    assert marked(sheets.save(tmp_path)) == text


@pytest.mark.parametrize(("state", "text"), [("ON", STRUCK), ("OFF", "Pay 5,000 in May.")])
def test_a_line_on_a_layer_strikes_only_if_it_shows(marked, tmp_path, state, text):
    sheets = Sheets()
    layer = sheets.pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Changes"))
    sheets.pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(**{state: [layer]}))
    sheets.resources.Properties = Dictionary(Changes=layer)
    sheets.page(f"{CLAUSE} /OC /Changes BDC {line(96, 126)} EMC")
    assert marked(sheets.save(tmp_path)) == text

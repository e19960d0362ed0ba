"""What layout makes of pixels: contents lists, code, fractions, and what only looks like a heading."""

import pytest
from pictures import LINES, font, saved
from PIL import Image, ImageDraw

SIZE = 26
SERIF, MONO, BOLD = "Liberation Serif", "Liberation Mono", "Liberation Serif:bold"
CONTENTS = [("Preface", 3), ("Boats", 5), ("Tickets and fares", 9), ("Tides", 12), ("Index", 27)]
CODE = [
    "fare = tickets[route].price",
    "if fare < minimum_fare:",
    "    fare = minimum_fare",
    "print(total_with_tax(fare))",
]


class Sheet:
    def __init__(self):
        self.picture = Image.new("RGB", (1100, 900), "white")
        self.draw = ImageDraw.Draw(self.picture)
        self.y = 140

    def put(self, x, y, text, family=SERIF, size=SIZE, anchor="ls"):
        self.draw.text((x, y), text, "black", font(size, family), anchor=anchor)

    def write(self, lines, family=SERIF, size=SIZE, left=100):
        for line in lines:
            self.put(left, self.y, line, family, size)
            self.y += round(1.4 * SIZE)
        self.y += SIZE
        return self


def contents():
    sheet = Sheet()
    for title, number in CONTENTS:
        room = 900 - font(SIZE, SERIF).getlength(f"{title}{number}")
        sheet.put(
            1000, sheet.y, "." * int(room / font(SIZE, SERIF).getlength(".")) + str(number), anchor="rs"
        )
        sheet.write([title])
    return sheet


def fraction():
    sheet = Sheet().write(LINES)
    sheet.y += SIZE
    sheet.put(100, sheet.y, "The share of each sailor is then s =")
    sheet.put(540, sheet.y - 20, "125", anchor="ms")
    sheet.draw.rectangle((512, sheet.y - 9, 568, sheet.y - 8), "black")
    sheet.put(540, sheet.y + 22, "48", anchor="ms")
    sheet.put(590, sheet.y, "of the catch on that day.")
    return sheet


def false_headings():
    sheet = Sheet().write(["Fares"], BOLD, 34).write(LINES).write(["Total: 18.50"], BOLD, 34).write(LINES)
    sheet.put(1000, sheet.y, "Seasonal", BOLD, anchor="rs")
    sheet.y += 2 * SIZE
    return sheet.write([" ".join(LINES[:2])[:92], *LINES])


def raised_mark():
    sheet = Sheet().write(LINES)
    sheet.put(100 + font(SIZE, SERIF).getlength("Fares are under review."), sheet.y - 13, "[12]", size=20)
    return sheet.write(["Fares are under review."]).write(LINES)


SHEETS = {
    "contents": contents(),
    "code": Sheet().write(LINES).write(CODE, MONO, 24).write(LINES),
    "typewritten": Sheet().write(["Harbour Office, North Quay"]).write(LINES, MONO, 24),
    "fraction": fraction(),
    "false-headings": false_headings(),
    "raised-mark": raised_mark(),
}


@pytest.fixture(scope="module")
def markdown(bifolio, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")
    paths = [saved(sheet.picture, folder / f"{name}.png") for name, sheet in SHEETS.items()]
    bifolio.read("--out", folder / "out", *paths)
    return {path.stem: (folder / "out" / f"{path.name}.md").read_text() for path in paths}


def headings(text):
    return [line.lstrip("# ") for line in text.splitlines() if line.startswith("#")]


def test_leaders_take_no_entry_and_make_no_decimal_point(markdown):
    entries = [line for line in markdown["contents"].splitlines() if line and not line.startswith("<!--")]
    assert entries == [f"{title} ...... {number}" for title, number in CONTENTS]


def test_code_keeps_its_lines_and_indents(markdown):
    assert markdown["code"].split("```")[1].strip("\n").splitlines() == CODE


def test_typewriting_is_not_code(markdown):
    assert LINES[0] in markdown["typewritten"]
    assert "`" not in markdown["typewritten"]


def test_a_fraction_stays_in_its_sentence(markdown):
    assert "s = 125/48 of the catch" in markdown["fraction"]


def test_an_amount_and_a_tag_are_not_headings(markdown):
    assert headings(markdown["false-headings"]) == ["Fares"]


def test_a_raised_mark_does_not_enlarge_its_line(markdown):
    assert "under review" in markdown["raised-mark"]
    assert headings(markdown["raised-mark"]) == []

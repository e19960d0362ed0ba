"""What layout makes of pixels: contents lists, code, fractions, and what only looks like a heading."""

import pytest
from pictures import LINES, font, saved
from PIL import Image, ImageDraw

SIZE = 26
SERIF, MONO, BOLD = "Liberation Serif", "Liberation Mono", "Liberation Serif:bold"
CONTENTS = [("Preface", 3), ("Boats", 5), ("Tickets and fares", 9), ("Tides", 12), ("Index", 27)]
PRICES = [("Espresso", "2.50"), ("Biscuit", ".50"), ("Toast", "3.25"), ("Butter", ".75"), ("Soup", "6.00")]
CLAUSES = [("Clause 4.1.2", "4.5"), ("Version 2.0", "0.75"), ("Key 1.3.6.1.4.1.9.9.1", "12.5")]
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


def led(entries, dot="."):
    sheet = Sheet()
    for title, value in entries:
        room = 900 - font(SIZE, SERIF).getlength(f"{title}{value}")
        dots = dot * int(room / font(SIZE, SERIF).getlength(dot))
        sheet.put(1000, sheet.y, f"{dots}{value}", anchor="rs")
        sheet.write([title])
    return sheet


def turned(sheet, angle):
    sheet.picture = sheet.picture.rotate(angle, Image.BICUBIC, True, fillcolor="white")
    return sheet


def ruled_beside_a_sign():
    sheet = Sheet().write(LINES)
    top = sheet.y
    for row, text in enumerate(["120", "135"]):
        sheet.draw.rectangle((100, top + 36 * row, 160, top + 36 * (row + 1)), outline="black", width=2)
        sheet.put(130, top + 36 * row + 27, text, anchor="ms")
    sheet.put(200, top + 43, "p < 0.05")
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
    sheet = (
        Sheet().write(["Fares: 2024"], BOLD, 34).write(LINES).write(["Total: 18.50"], BOLD, 34).write(LINES)
    )
    sheet.put(1000, sheet.y, "Seasonal", size=32, anchor="rs")
    sheet.y += 2 * SIZE
    return sheet.write([" ".join(LINES[:2])[:92], *LINES])


def raised_mark():
    sheet = Sheet().write(LINES)
    sheet.put(100 + font(SIZE, SERIF).getlength("Fares are under review."), sheet.y - 13, "[12]", size=20)
    return sheet.write(["Fares are under review."]).write(LINES)


SHEETS = {
    "contents": led(CONTENTS),
    "contents-skewed": turned(led(CONTENTS), 1.3),
    "contents-upside-down": turned(led(CONTENTS), 180),
    "prices": led(PRICES),
    "clauses": led(CLAUSES, ". "),
    "ruled-beside-a-sign": ruled_beside_a_sign(),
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


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        *((f"contents{way}", CONTENTS) for way in ("", "-skewed", "-upside-down")),
        ("prices", PRICES),
        ("clauses", CLAUSES),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_leaders_take_no_entry_and_neither_make_nor_take_a_point(markdown, name, entries):
    lines = [
        line for line in markdown[name].splitlines() if line and "<!--" not in line and "---" not in line
    ]
    found = [" ".join(line.replace("......", "").replace("|", "").split()) for line in lines]
    assert [line for line in found if line] == [f"{title} {value}" for title, value in entries]


def test_ruled_cells_are_no_fraction(markdown):
    assert "120" in markdown["ruled-beside-a-sign"]
    assert "/" not in markdown["ruled-beside-a-sign"]


def test_code_keeps_its_lines_and_indents(markdown):
    assert markdown["code"].split("```")[1].strip("\n").splitlines() == CODE


def test_typewriting_is_not_code(markdown):
    assert LINES[0] in markdown["typewritten"]
    assert "`" not in markdown["typewritten"]


def test_a_fraction_stays_in_its_sentence(markdown):
    assert "s = 125/48 of the catch" in markdown["fraction"]


def test_an_amount_and_a_tag_are_not_headings(markdown):
    assert headings(markdown["false-headings"]) == ["Fares: 2024"]


def test_a_raised_mark_does_not_enlarge_its_line(markdown):
    assert "under review" in markdown["raised-mark"]
    assert headings(markdown["raised-mark"]) == []

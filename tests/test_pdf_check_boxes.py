"""Check boxes, radio buttons and ticks that are only drawn keep their states, and other art gets none."""

import pytest
from pdf_pages import one_page, show
from trees import blocks_of, texts_of

OPTIONS = ["Fire and smoke", "Storm damage", "Theft of stock"]


def square(x, y, side=10):
    return f"{x} {y} {side} {side} re "


def circle(x, y, side=10):
    r, k = side / 2, 0.276 * side
    x, y = x + r, y + r
    return (
        f"{x + r} {y} m {x + r} {y + k} {x + k} {y + r} {x} {y + r} c "
        f"{x - k} {y + r} {x - r} {y + k} {x - r} {y} c {x - r} {y - k} {x - k} {y - r} {x} {y - r} c "
        f"{x + k} {y - r} {x + r} {y - k} {x + r} {y} c "
    )


def rounded(x, y):
    corners = [(8, 0, 10, 0, 10, 2), (10, 8, 10, 10, 8, 10), (2, 10, 0, 10, 0, 8), (0, 2, 0, 0, 2, 0)]
    sides = (
        f"{x + a} {y + b} l {x + c} {y + d} {x + c} {y + d} {x + e} {y + f} c "
        for a, b, c, d, e, f in corners
    )
    return f"{x + 2} {y} m {''.join(sides)}"


def tick(x, y):
    return f"{x + 2} {y + 5} m {x + 4} {y + 2} l {x + 8} {y + 8} l S "


def cross(x, y):
    return f"{x + 1} {y + 1} m {x + 9} {y + 9} l S {x + 1} {y + 9} m {x + 9} {y + 1} l S "


@pytest.fixture
def read_with(bifolio, tmp_path):
    """The text of the options, where `draw(n, x, y)` gives the art before each."""

    def read(draw):
        content = "".join(
            f"q {draw(n, 72, 699 - 20 * n)} Q " + show(option, 88, 700 - 20 * n)
            for n, option in enumerate(OPTIONS)
        )
        return " ".join(" ".join(texts_of(bifolio.tree("--ocr", "off", one_page(tmp_path, content)))).split())

    return read


@pytest.mark.parametrize(
    ("frame", "mark"),
    [
        (square, tick),
        (square, cross),
        (rounded, tick),
        (square, lambda x, y: show("X", x + 2, y + 2, size=9)),
        (square, lambda x, y: f"0 0 1 rg {square(x, y)} f 1 G {tick(x, y)}"),
        (circle, lambda x, y: circle(x + 2.5, y + 2.5, 5) + "f"),
    ],
    ids=["tick", "cross", "rounded", "typed", "white on blue", "radio button"],
)
def test_a_drawn_box_keeps_its_state(bifolio, read_with, tmp_path, frame, mark):
    read_with(lambda n, x, y: f"{frame(x, y)} S {mark(x, y) * (n == 1)}")
    markdown = bifolio.read(tmp_path / "made.pdf")
    assert all(f"{box} {option}" in markdown for box, option in zip("☐☒☐", OPTIONS, strict=True))


@pytest.mark.parametrize(
    "draw",
    [
        lambda n, x, y: square(x, y, 8) + "f",
        lambda n, x, y: circle(x, y, 8) + "S",
        lambda n, x, y: f"{n / 2} g {square(x, y)} B",
        lambda n, x, y: f"{square(x, y)} S {x - 10} {y + 5} m {x + 14} {y + 5} l S",
        lambda n, x, y: f"{x} {y + 8} m {x + 4} {y + 2} l {x + 8} {y + 8} l S",
    ],
    ids=["square bullets", "round bullets", "legend of bars", "legend of lines", "chevrons"],
)
def test_bullets_and_legends_are_no_boxes(read_with, draw):
    assert not set(read_with(draw)) & set("☐☒✓")


def test_drawn_ticks_fill_their_cells(bifolio, tmp_path):
    content = ""
    for n, row in enumerate([("Cover", "Basic", "Full"), (OPTIONS[0], "✓", "✓"), (OPTIONS[1], "", "✓")]):
        for x, text in zip((72, 192, 312), row, strict=True):
            y = 700 - 24 * n
            content += f"{x - 6} {y - 8} 120 24 re S " + (
                tick(x, y) if text == "✓" else show(text, x, y, size=9)
            )
    [table] = blocks_of(bifolio.tree(one_page(tmp_path, content)))
    assert [(c["row"], c["column"]) for c in table["cells"] if c["text"] == "✓"] == [(1, 1), (1, 2), (2, 2)]

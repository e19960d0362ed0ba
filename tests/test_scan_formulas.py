"""Formulas in pixels become TeX, with the built-in classifier."""

import pytest
from pictures import LINES, font, saved
from PIL import Image, ImageDraw, ImageFilter
from trees import blocks_of

ROMAN, ITALIC = "Liberation Serif", "Liberation Serif:italic"
SIZE = 36


def write(draw, x, y, parts):
    """Each part is text, whose letters are italic, or a pair of text and how far it is raised."""
    for part in parts:
        text, rise = part if isinstance(part, tuple) else (part, 0)
        for character in text:
            face = font(round(0.7 * SIZE) if rise else SIZE, ITALIC if character.isalpha() else ROMAN)
            draw.text((x, y - rise), character, "black", face, anchor="ls")
            x += face.getlength(character) + 2
    return x


def page():
    picture = Image.new("RGB", (1400, 700), "white")
    draw = ImageDraw.Draw(picture)
    for row, line in enumerate(LINES[:2]):
        draw.text((100, 100 + 46 * row), line, "black", font(SIZE, ROMAN), anchor="ls")
    x = write(draw, 450, 280, ["y = a", ("n", -7), " + "])
    write(draw, x + 4, 256, ["x", ("2", 14), " + b"])
    draw.line((x, 270, x + 108, 270), "black", 2)
    write(draw, x + 36, 306, ["4m"])
    draw.text((100, 400), "It follows that", "black", font(SIZE, ROMAN), anchor="ls")
    x = write(draw, 316, 400, ["x", ("3", 14), " = 2k"])
    draw.text((x + 10, 400), "holds for every boat in the harbour.", "black", font(SIZE, ROMAN), anchor="ls")
    return picture


@pytest.mark.parametrize(
    "worn",
    [
        lambda picture: picture,
        lambda picture: picture.filter(ImageFilter.GaussianBlur(1)).rotate(
            1, Image.BICUBIC, fillcolor="white"
        ),
    ],
    ids=["clean", "blurred and skewed"],
)
def test_displayed_and_inline_formulas_become_tex(bifolio, tmp_path, worn):
    *_, display, sentence = blocks_of(bifolio.tree(saved(worn(page()), tmp_path / "page.png")))
    assert (display["type"], display["text"]) == ("formula", r"y = a_{n} + \frac{x^{2} + b}{4m}")
    assert sentence["text"] == "It follows that x^{3} = 2k holds for every boat in the harbour."
    assert [
        sentence["text"][span["begin"] : span["end"]] for span in sentence["spans"] if span.get("math")
    ] == ["x^{3} = 2k"]

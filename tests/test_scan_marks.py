"""The small marks of a scan: raised digits, check boxes, ticks and lone signs. And what must not pass for one."""

import pytest
from pictures import LINES, font, page, saved
from PIL import Image, ImageDraw, ImageFilter

FAMILIES = ["Liberation Sans", "Liberation Serif", "DejaVu Sans"]
EM = 30
ROWS = [
    ["Sample", "Change", "Mould", "Salt"],
    ["North tank", "4.2", "-", "+"],
    ["South tank", "—", "+", "✓"],
    ["East well", "0.7", "-", "-"],
]
PLAIN = [
    'DO BOND 100% of 8\'s 45° "12" i.e. 3,456.78 (9) 1/2',
    "H2O and B12 - a D or O, 0 + 8 = 8 - see 5* at 10:45",
]


def sheet(family):
    picture = Image.new("RGB", (30 * EM, 14 * EM), "white")
    picture.paste(page(LINES[:2], EM, family))
    return picture, ImageDraw.Draw(picture)


def with_scripts(family):
    picture, pen = sheet(family)
    x = EM
    parts = [
        ("Sales of CO", 0),
        ("2", -0.2),
        (" rose to 412", 0),
        ("4", 0.36),
        (" units a year.", 0),
        ("17", 0.36),
    ]
    for text, lift in parts:
        face = font(round(0.65 * EM) if lift else EM, family)
        pen.text((x, (7 - lift) * EM), text, "black", face, anchor="ls")
        x += face.getlength(text)
    return picture


def with_boxes(family):
    picture, pen = sheet(family)
    for row, label in enumerate(["Storm damage", "Fire and smoke", "Broken glass"]):
        y = (7 + 2 * row) * EM
        pen.rectangle((EM, y - 24, EM + 24, y), outline="black", width=2)
        pen.text((2.3 * EM, y), label, "black", font(EM, family), anchor="ls")
    pen.line([(EM, 9 * EM - 24), (EM + 24, 9 * EM)], "black", 2)
    pen.line([(EM, 9 * EM), (EM + 24, 9 * EM - 24)], "black", 2)
    pen.line([(EM + 5, 11 * EM - 14), (EM + 11, 11 * EM - 6), (EM + 30, 11 * EM - 34)], "black", 2)
    return picture


def with_table(family, rows=ROWS):
    picture, pen = sheet(family)
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            x, y = (1 + 7 * column) * EM, (5 + 2 * row) * EM
            pen.rectangle((x, y, x + 7 * EM, y + 2 * EM), outline="black", width=1)
            face = font(EM, "DejaVu Sans" if text == "✓" else family)
            pen.text((x + EM / 2, y + 1.35 * EM), text, "black", face, anchor="ls")
    return picture


def with_watermark(family):
    picture = with_table(family, [ROWS[0], *([cells[0], "9588", "1359", "2424"] for cells in ROWS[1:])])
    mark = Image.new("L", picture.size)
    ImageDraw.Draw(mark).text((15 * EM, 8 * EM), "SPECIMEN", 60, font(4 * EM), anchor="mm")
    picture.paste("black", mask=mark.rotate(25, Image.BICUBIC))
    return picture


def plain(family):
    return page([*LINES, *PLAIN], EM, family)


@pytest.fixture(scope="module", params=FAMILIES)
def read(bifolio, tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("marks")
    names = {
        draw: f"{draw.__name__}.png" for draw in (with_scripts, with_boxes, with_table, with_watermark, plain)
    }
    for draw, name in names.items():
        picture = draw(request.param).rotate(0.7, Image.BICUBIC, fillcolor="white")
        saved(picture.filter(ImageFilter.GaussianBlur(0.6)), folder / name)
    bifolio.read("--out", folder / "out", *(folder / name for name in names.values()))
    return {draw: (folder / "out" / f"{name}.md").read_text() for draw, name in names.items()}


def test_raised_and_lowered_digits_are_set_apart(read):
    # The recogniser has Unicode's scripts, and reads some of them by itself.
    text = read[with_scripts].replace("₂", "<sub>2</sub>").replace("⁴", "<sup>4</sup>")
    assert "CO<sub>2</sub> rose to 412<sup>4</sup> units a year.<sup>17</sup>" in text


def test_check_boxes_keep_their_states(read):
    assert "- ☐ Storm damage\n- ☒ Fire and smoke\n- ☒ Broken glass" in read[with_boxes]


def test_a_cell_keeps_its_lone_sign(read):
    for cells in ROWS[1:]:
        assert f"| {' | '.join(cells)} |" in read[with_table]


def test_a_hyphen_of_a_few_pixels_stands_for_nil_among_amounts(bifolio, tmp_path):
    rows = [
        ["Item", "2024", "2023"],
        ["Sales", "310.5", "292.0"],
        ["Loss", "-", "53.5"],
        ["Tax", "41.2", "38.9"],
    ]
    picture = with_table("Liberation Serif", rows)
    small = picture.resize((picture.width // 2, picture.height // 2), Image.LANCZOS)
    assert "| Loss | - | 53.5 |" in bifolio.read(saved(small, tmp_path / "scan.png"))


def test_a_pale_watermark_changes_no_cell(read):
    assert read[with_watermark].count("| 9588 | 1359 | 2424 |") == 3
    assert ": SPECIM" in read[with_watermark]


def test_plain_text_has_no_marks(read):
    assert not set(read[plain]) & set("☐☒✓")
    assert "<su" not in read[plain]

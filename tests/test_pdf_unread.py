"""What a PDF shows without holding it as text goes to OCR, and nothing else does."""

import random
import re
import string

import pytest
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from pdf_pages import DEJAVU, Sheets, picture_of, show
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from trees import blocks_of, notices_of, texts_of

BEFORE, AFTER = "The lock keeper opens the gates at dawn.", "Barges wait below the weir until then."
NOTICE = [
    "Boats longer than twelve metres must book ahead.",
    "Keep your engine running inside the chamber and",
    "hold the ropes by hand while the water is rising.",
    "Children should stay seated until the gates open.",
]
SCRAMBLE = dict(zip(string.ascii_letters, random.Random(3).sample(string.ascii_letters, 52), strict=True))


def between(sheets, content, folder):
    sheets.page(show(BEFORE, y=740) + content + show(AFTER, y=420))
    return sheets.save(folder)


def unread(bifolio, path):
    return [n["message"] for n in notices_of(bifolio.tree("--ocr", "off", path)) if n["kind"] == "unread"]


class OperatorPen(BasePen):
    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.operators = ""

    def _moveTo(self, point):
        self.operators += "{:.0f} {:.0f} m ".format(*point)

    def _lineTo(self, point):
        self.operators += "{:.0f} {:.0f} l ".format(*point)

    def _curveToOne(self, a, b, c):
        self.operators += "{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f} c ".format(*a, *b, *c)


def outlined(line, x, y, size=12):
    font = TTFont(DEJAVU)
    glyphs, scale, content = font.getGlyphSet(), size / font["head"].unitsPerEm, ""
    for character in line:
        glyph = glyphs[font.getBestCmap()[ord(character)]]
        glyph.draw(pen := OperatorPen(glyphs))
        content += f"q {scale:.6f} 0 0 {scale:.6f} {x:.2f} {y} cm {pen.operators} f Q\n"
        x += glyph.width * scale
    return content


@pytest.mark.parametrize(
    "says",
    [None, lambda c: SCRAMBLE.get(c, c), lambda c: c if c == " " else chr(0xE000 + ord(c))],
    ids=["no map", "wrong map", "private use"],
)
def test_a_garbled_font_is_read_from_its_shapes(bifolio, tmp_path, says):
    sheets = Sheets()
    sheets.embed("Odd", "".join(NOTICE), says)
    path = between(
        sheets, "".join(sheets.show("Odd", line, y=620 - 15 * n) for n, line in enumerate(NOTICE)), tmp_path
    )
    assert texts_of(bifolio.tree("--ocr", "off", path)) == [BEFORE, AFTER]
    assert "garbled" in unread(bifolio, path)[0]
    assert " ".join(texts_of(bifolio.tree(path))) == " ".join([BEFORE, *NOTICE, AFTER])


def test_odd_words_in_a_sound_font_are_believed(bifolio, tmp_path):
    sheets = Sheets()
    key = "qZx8Lw pTgYb3 kNvRj0 hGfDs7 mXcVq2 wBnLp9"
    sheets.embed("Sound", key)
    assert (
        texts_of(bifolio.tree("--ocr", "off", between(sheets, sheets.show("Sound", key, y=600), tmp_path)))[1]
        == key
    )


@pytest.mark.parametrize(
    "picture",
    [
        picture_of(NOTICE),
        picture_of(NOTICE, paper="navy", ink="white"),
        picture_of(NOTICE, paper=(0, 0, 0, 0), mode="RGBA"),
        picture_of(NOTICE, (901, 260), mode="1"),
    ],
    ids=["plain", "inverted", "transparent", "black and white"],
)
def test_text_in_a_picture_is_read_in_its_place_and_numbered_last(bifolio, tmp_path, picture):
    sheets = Sheets()
    path = between(sheets, sheets.image("Pasted", picture, 72, 520, 450, 130), tmp_path)
    without = {block["id"]: block.get("text") for block in blocks_of(bifolio.tree("--ocr", "off", path))}
    result = bifolio.tree(path)
    assert " ".join(texts_of(result)) == " ".join([BEFORE, *NOTICE, AFTER])
    assert {b["id"]: b.get("text") for b in blocks_of(result) if b["origin"] != "ocr"} == without
    added = next(block for block in blocks_of(result) if block["origin"] == "ocr")
    assert added["box"][:2] == pytest.approx([87, 165], abs=6)


@pytest.mark.parametrize(
    "lines", [["Amount due: 4,500.00 EUR"], ["Amount due: 4,500.00 EUR", "Account 3704 0044"]]
)
def test_a_small_picture_of_text_is_read(bifolio, tmp_path, lines):
    sheets, picture = Sheets(), picture_of(lines, (480, 44 * len(lines) + 36))
    path = between(sheets, sheets.image("Sum", picture, 72, 560, 160, picture.height / 3), tmp_path)
    assert "INCOMPLETE" in bifolio.run("verify", "--ocr", "off", "4,500.00 EUR", path, status=None).stdout
    assert " ".join(texts_of(bifolio.tree(path))) == " ".join([BEFORE, *lines, AFTER])


def test_a_name_in_the_margin_is_a_logo(bifolio, tmp_path):
    sheets, picture = Sheets(), picture_of(["The Northern Canal Trust"], (480, 80))
    path = between(sheets, sheets.image("Logo", picture, 400, 760, 160, 27), tmp_path)
    assert notices_of(bifolio.tree("--ocr", "off", path)) == []


def test_a_picture_in_strips_is_one_picture(bifolio, tmp_path):
    sheets, picture = Sheets(), picture_of(NOTICE)
    strips = [
        sheets.image(f"S{y}", picture.crop((0, y, 900, y + 20)), 72, 640 - y / 2, 450, 10)
        for y in range(0, 260, 20)
    ]
    assert "picture" in unread(bifolio, between(sheets, "".join(strips), tmp_path))[0]


def chart():
    picture = picture_of(["Tonnes"], (900, 500))
    for n in range(8):
        ImageDraw.Draw(picture).rectangle([60 + 100 * n, 400 - 35 * n, 120 + 100 * n, 480], fill="teal")
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        Image.effect_noise((900, 500), 90).filter(ImageFilter.GaussianBlur(2)),
        picture_of(["Canal Trust"]),
        chart(),
        chart().convert("1", dither=Image.Dither.NONE),
    ],
    ids=["photograph", "logo", "chart", "line art"],
)
def test_other_pictures_are_spared(bifolio, tmp_path, picture):
    sheets = Sheets()
    assert (
        unread(
            bifolio, between(sheets, sheets.image("Art", picture, 72, 460, 450, picture.height / 2), tmp_path)
        )
        == []
    )


@pytest.mark.parametrize("stamp", ["", show("Exhibit 14", 480, 30)])
def test_a_scan_is_read_with_or_without_a_stamp(bifolio, tmp_path, stamp):
    sheets = Sheets()
    sheets.page(
        sheets.image("Scan", picture_of(["", "", "", "", *NOTICE], (1200, 1600)), 0, 0, 600, 800) + stamp
    )
    text = " ".join(texts_of(bifolio.tree(sheets.save(tmp_path))))
    assert " ".join(NOTICE) in text
    assert text.count("Exhibit 14") == bool(stamp)


@pytest.mark.parametrize("lines", [NOTICE, NOTICE[:1]])
def test_letters_drawn_as_paths_are_read(bifolio, tmp_path, lines):
    content = "".join(outlined(line, 72, 620 - 15 * n) for n, line in enumerate(lines))
    assert " ".join(texts_of(bifolio.tree(between(Sheets(), content, tmp_path)))) == " ".join(
        [BEFORE, *lines, AFTER]
    )


def test_drawn_letters_under_their_own_transcript_are_not_read_again(bifolio, tmp_path):
    sheets = Sheets()
    places = [(line, 72, 620 - 15 * n) for n, line in enumerate(NOTICE)]
    drawn = "".join(outlined(*place) for place in places)
    sheets.page(drawn + " 3 Tr " + "".join(show(*place, size=13) for place in places))
    tree = bifolio.tree("--ocr", "off", sheets.save(tmp_path))
    assert (" ".join(texts_of(tree)), notices_of(tree)) == (" ".join(NOTICE), [])


@pytest.mark.parametrize("ruled", [False, True])
def test_a_picture_of_a_sparse_table_is_read(bifolio, tmp_path, ruled):
    rows = [["Berth", "Depth", "Cranes"], ["North", "14", "2"], ["South", "16", "1"], ["Inner", "28", "3"]]
    picture = Image.new("RGB", (900, 320), "white")
    pen = ImageDraw.Draw(picture)
    for y, row in zip(range(0, 320, 80), rows, strict=True):
        for x, text in zip(range(0, 900, 300), row, strict=True):
            pen.text((x + 20, y + 25), text, fill="black", font=ImageFont.truetype(DEJAVU, 22))
            pen.rectangle([x, y, x + 300, y + 80], outline="black" if ruled else "white")
    sheets = Sheets()
    path = between(sheets, sheets.image("Table", picture, 72, 500, 450, 160), tmp_path)
    assert "picture" in unread(bifolio, path)[0]
    assert {"Berth", "South", "28"} <= set(re.findall(r"\w+", bifolio.read(path)))


def test_the_labels_of_a_diagram_are_spared_but_not_in_silence(bifolio, tmp_path):
    picture = Image.new("RGB", (900, 500), "white")
    for n in range(6):
        ImageDraw.Draw(picture).text(
            (20 + 110 * n, 20 + 75 * n), "Sluice gate and culvert", "black", ImageFont.truetype(DEJAVU, 20)
        )
    sheets = Sheets()
    result = bifolio.tree(between(sheets, sheets.image("Plan", picture, 72, 460, 450, 250), tmp_path))
    assert texts_of(result) == [BEFORE, AFTER]
    assert [(n["kind"], "labels" in n["message"]) for n in notices_of(result)] == [("info", True)]

"""Fonts whose maps name the wrong characters, and accents that are drawn on their own."""

import pytest
from pdf_pages import Sheets, one_page, show
from trees import notices_of, texts_of


@pytest.fixture
def read_in(bifolio, tmp_path):
    """Reads a sentence whose glyphs in `font` look like `drawn`, and are mapped to `said`."""

    def read(font, drawn, said):
        sheets = Sheets()
        sheets.embed(font, drawn, dict(zip(drawn, said, strict=True)).get)
        sheets.page(show("Signs such as") + sheets.show(font, drawn, x=150))
        return bifolio.tree("--ocr", "off", sheets.save(tmp_path))

    return read


@pytest.mark.parametrize(
    ("font", "drawn", "said"),
    [
        ("TeX-matha10", "(≤∞)=∤", ["p", "ď", "8", "q", "“", "ffl"]),
        ("AdvP4C4E74", "(+)=", "ðþÞ¼"),
        ("AdvPSMP13", "μχ", "lv"),
        ("MathematicalPi-One", "<±=°", ",658"),
        ("CMMI10", "↪↩", "\u0592\u0593"),
        ("LASY10", "⊲⊴", "✁✂"),
    ],
)
def test_a_font_that_is_known_to_misname_its_glyphs_is_read_rightly(read_in, font, drawn, said):
    result = read_in(font, drawn, said)
    assert texts_of(result) == [f"Signs such as {drawn}"]
    assert notices_of(result) == []


def test_a_phi_is_known_by_its_shape(read_in):
    assert texts_of(read_in("CMMI10", "ϕφ", "φϕ")) == [r"Signs such as \phi\varphi"]


def test_an_accent_that_is_drawn_after_its_line_joins_its_letter(bifolio, tmp_path):
    accent = r"BT /Helvetica 12 Tf 79.3 700 Td (\302) Tj ET "
    path = one_page(tmp_path, show("Jan Minac wrote it") + accent)
    assert texts_of(bifolio.tree("--ocr", "off", path)) == ["Ján Minac wrote it"]

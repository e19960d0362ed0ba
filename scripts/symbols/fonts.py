"""Pictures of single symbols, in families of open fonts that stand for old and new print."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import alphabet
import freetype
import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray

EM = 96  # Pixels.
PACKAGES = """fonts-adf-baskervald fonts-cmu fonts-dejavu-extra fonts-ebgaramond fonts-freefont-otf fonts-gfs-didot
fonts-gfs-porson fonts-junicode fonts-liberation fonts-linuxlibertine fonts-lmodern fonts-oflb-asana-math
fonts-oldstandard fonts-sil-charis fonts-stix fonts-texgyre fonts-texgyre-math"""
FOLDERS = ["/usr/share/fonts", "/usr/share/texmf/fonts"]
MODERN = "latinmodern-math"
MATH = [MODERN, "STIXMath-Regular", "Asana-Math", "DejaVuMathTeXGyre"]
MATH += [f"texgyre{name}-math" for name in ("termes", "pagella", "schola", "bonum")]
# Roman, italic and bold, by how often they are used.
TEXT = {
    ("OldStandard-Regular", "OldStandard-Italic", "OldStandard-Bold"): 8,
    ("cmunrm", "cmunti", "cmunbx"): 4,
    ("cmunrm", "cmunci", "cmunbx"): 1,
    ("texgyreschola-regular", "texgyreschola-italic", "texgyreschola-bold"): 3,
    ("texgyretermes-regular", "texgyretermes-italic", "texgyretermes-bold"): 2,
    ("EBGaramond08-Regular", "EBGaramond08-Italic", "EBGaramond12-Bold"): 1,
    ("EBGaramond12-Regular", "EBGaramond12-Italic", "EBGaramond12-Bold"): 1,
    ("BaskervaldADFStd", "BaskervaldADFStd-Italic", "BaskervaldADFStd-Heavy"): 2,
    ("JunicodeTwoBeta-Regular", "JunicodeTwoBeta-Italic", "JunicodeTwoBeta-Bold"): 2,
    ("LinLibertine_R", "LinLibertine_RI", "LinLibertine_RB"): 1,
    ("GFSDidot", "GFSDidotItalic", "GFSDidotBold"): 1,
    ("CharisSIL-Regular", "CharisSIL-Italic", "CharisSIL-Bold"): 1,
    ("LiberationSans-Regular", "LiberationSans-Italic", "LiberationSans-Bold"): 1,
}
GREEK = ["GFSPorson", "OldStandard-Italic", "FreeSerifItalic"]
SIGNS = ["DejaVuSans", "FreeSerif", "STIXMath-Regular"]
ITALIC_GREEK = dict(zip("ϵϑϕ", "𝜖𝜗𝜙", strict=True)) | {
    letter: chr(ord("𝛼") + ord(letter) - ord("α")) for letter in alphabet.GREEK if letter <= "ω"
}


@dataclass(frozen=True)
class Glyph:
    pixels: NDArray[np.uint8]
    left: float  # In ems from its origin, like the next two.
    top: float
    advance: float

    @property
    def width(self) -> float:
        return float(self.pixels.shape[1] / EM)

    @property
    def height(self) -> float:
        return float(self.pixels.shape[0] / EM)


@cache
def font_files() -> dict[str, str]:
    return {file.stem: str(file) for folder in FOLDERS for file in Path(folder).rglob("*.[ot]tf")}


class Font:
    def __init__(self, name: str) -> None:
        if name not in font_files():
            raise SystemExit(f"The font {name} is missing. Install these packages: {PACKAGES}")
        self.face, tables = freetype.Face(font_files()[name]), TTFont(font_files()[name], lazy=True)
        self.face.set_pixel_sizes(0, EM)
        self.names, self.numbers = tables.getBestCmap(), tables.getReverseGlyphMap()
        self.drawn: dict[str, Glyph] = {}
        self.sizes: dict[str, list[str]] = {}
        if "MATH" in tables:
            variants = tables["MATH"].table.MathVariants
            for base, sizes in zip(
                variants.VertGlyphCoverage.glyphs, variants.VertGlyphConstruction, strict=True
            ):
                self.sizes[base] = [size.VariantGlyph for size in sizes.MathGlyphVariantRecord]

    def glyph(self, character: str, forms: tuple[str, ...] = (), height: float = 0) -> Glyph | None:
        """In the first of the `forms` that it has, and in the size that is nearest to `height`."""
        if (name := self.names.get(ord(character))) is None:
            return None
        if height and self.sizes.get(name):
            return min(map(self.draw, self.sizes[name]), key=lambda size: abs(size.height - height))
        glyph = self.draw(next((name + form for form in forms if name + form in self.numbers), name))
        return glyph if glyph.pixels.size else None

    def draw(self, name: str) -> Glyph:
        if name not in self.drawn:
            self.face.load_glyph(self.numbers[name], freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
            slot, bitmap = self.face.glyph, self.face.glyph.bitmap
            pixels = np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.width)
            self.drawn[name] = Glyph(
                pixels, slot.bitmap_left / EM, -slot.bitmap_top / EM, slot.advance.x / 64 / EM
            )
        return self.drawn[name]


font = cache(Font)


class Family:
    """The fonts of one page. Old print sets its formulas in the italic of its text."""

    def __init__(self, chance: random.Random) -> None:
        self.is_old = chance.random() < 0.55
        self.math = font(MODERN if chance.random() < 0.5 else chance.choice(MATH))
        self.roman, self.italic, self.bold = map(font, chance.choices(list(TEXT), list(TEXT.values()))[0])
        self.greek, self.signs = font(chance.choice(GREEK)), font(chance.choice(SIGNS))
        self.has_own_greek = self.is_old and chance.random() < 0.6
        has_old_digits = self.is_old and chance.random() < 0.25
        self.digits = (
            (".oldstyle", ".taboldstyle", ".onum", ".osf") if has_old_digits else (".lining", ".lf", ".01")
        )

    def glyph(self, symbol: str, is_script: bool = False, height: float = 0) -> Glyph:
        small, shown = (
            (".st",) if is_script else (),
            ITALIC_GREEK.get(symbol) or alphabet.ACCENTS.get(symbol, symbol),
        )
        found = None
        if symbol in alphabet.BOXES:
            found = self.signs.glyph(symbol) or font(SIGNS[0]).glyph(symbol)
        elif symbol in alphabet.GREEK and self.has_own_greek and symbol not in "ϵϕφ":
            found = self.greek.glyph(symbol)
        elif self.is_old and not height:
            found = self.text_glyph(symbol)
        for fallback in (self.math, font(MODERN), font("STIXMath-Regular")):
            found = found or fallback.glyph(shown, small, height)
        assert found, symbol
        return found

    def text_glyph(self, symbol: str) -> Glyph | None:
        if symbol in alphabet.ITALIC:
            return self.italic.glyph(alphabet.ITALIC[symbol])
        if symbol in alphabet.BOLD:
            return self.bold.glyph(alphabet.BOLD[symbol])
        is_text = symbol.isascii() and (symbol.isalnum() or symbol in "()[],.;:!%&?-")
        return self.roman.glyph(symbol, self.digits if symbol.isdigit() else ()) if is_text else None

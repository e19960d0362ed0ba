"""Small PDFs written operator by operator, so that a test shows exactly what is wrong with its input."""

import io
from pathlib import Path

import pikepdf
from fontTools import subset
from fontTools.ttLib import TTFont
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 600, 800
DEJAVU = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
DEJAVU_BOLD = DEJAVU.with_name("DejaVuSans-Bold.ttf")


def show(text, x=72, y=700, font="Helvetica", size=12):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"


def picture_of(lines, size=(900, 260), paper="white", ink="black", mode="RGB"):
    picture = Image.new(mode, size, paper)
    face = ImageFont.truetype(DEJAVU, 30)
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((30, 25 + 44 * number), line, fill=ink, font=face)
    return picture


class Sheets:
    """A PDF under construction. Its pages share one dictionary of resources."""

    def __init__(self):
        self.pdf = pikepdf.new()
        self.resources = self.pdf.make_indirect(Dictionary(Font=Dictionary(), XObject=Dictionary()))
        for name in ["Helvetica", "Helvetica-Bold", "Times-Italic", "Courier", "Symbol"]:
            self.resources.Font[f"/{name}"] = Dictionary(
                Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(f"/{name}")
            )
        self.glyph_ids = {}

    def page(self, content, **entries):
        page = self.pdf.add_blank_page(page_size=(WIDTH, HEIGHT))
        page.Resources = self.resources
        page.Contents = self.pdf.make_stream(content.encode("latin-1"))
        for key, value in entries.items():
            page.obj[f"/{key}"] = value
        return page

    def annotate(self, page, subtype, rect, **entries):
        annotation = self.pdf.make_indirect(
            Dictionary(Type=Name.Annot, Subtype=Name(subtype), Rect=rect, **entries)
        )
        page.Annots = Array([*page.get("/Annots", []), annotation])
        return annotation

    def image(self, name, picture, x, y, width, height):
        """Returns the operators that draw it."""

        def stream(band, space):
            return self.pdf.make_stream(
                band.tobytes(),
                Subtype=Name.Image,
                Width=band.width,
                Height=band.height,
                ColorSpace=space,
                BitsPerComponent=1 if band.mode == "1" else 8,
            )

        if picture.mode == "1":
            image = stream(picture, Name.DeviceGray)
        else:
            image = stream(picture.convert("RGB"), Name.DeviceRGB)
        if picture.mode == "RGBA":
            image.SMask = stream(picture.getchannel("A"), Name.DeviceGray)
        self.resources.XObject[f"/{name}"] = image
        return f"q {width} 0 0 {height} {x} {y} cm /{name} Do Q\n"

    def embed(self, name, characters, says=lambda character: character, file=DEJAVU):
        """A subset font whose map gives `says(character)` for each glyph. With `says` None it has no map."""
        font = TTFont(file)
        subsetter = subset.Subsetter(subset.Options(layout_features=[], notdef_outline=True))
        subsetter.populate(text=characters)
        subsetter.subset(font)
        names = font.getBestCmap()
        ids = self.glyph_ids[name] = {c: font.getGlyphID(names[ord(c)]) for c in sorted(set(characters))}
        scale = 1000 / font["head"].unitsPerEm
        widths = [round(font["hmtx"][glyph][0] * scale) for glyph in font.getGlyphOrder()]
        del font["cmap"]
        font.save(data := io.BytesIO())
        base = Name(f"/ABCDEF+{name}")
        descriptor = Dictionary(
            FontName=base, Flags=4, Ascent=900, Descent=-230, FontBBox=[-500, -300, 1500, 1000]
        )
        descriptor.FontFile2 = self.pdf.make_stream(data.getvalue())
        glyphs = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType2, BaseFont=base, W=[0, widths])
        glyphs.FontDescriptor, glyphs.CIDToGIDMap = descriptor, Name.Identity
        glyphs.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
        entry = Dictionary(Type=Name.Font, Subtype=Name.Type0, BaseFont=base, DescendantFonts=[glyphs])
        entry.Encoding = Name("/Identity-H")
        if says:
            pairs = "".join(f"<{n:04X}> <{says(c).encode('utf-16-be').hex()}>\n" for c, n in ids.items())
            entry.ToUnicode = self.pdf.make_stream(f"{len(ids)} beginbfchar\n{pairs}endbfchar".encode())
        self.resources.Font[f"/{name}"] = entry

    def show(self, name, text, x=72, y=700, size=12):
        """Draws the characters from left to right in a font from `embed`."""
        codes = "".join(f"{self.glyph_ids[name][character]:04X}" for character in text)
        return f"BT /{name} {size} Tf {x} {y} Td <{codes}> Tj ET\n"

    def save(self, folder, **options):
        path = folder / "made.pdf"
        self.pdf.save(path, **options)
        return path


def one_page(folder, content, **entries):
    sheets = Sheets()
    sheets.page(content, **entries)
    return sheets.save(folder)

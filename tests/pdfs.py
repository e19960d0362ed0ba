"""Small PDFs and scans for the tests of the engine."""

import io

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SUBJECTS = ["tide", "harbour", "channel", "pilot", "beacon", "anchor", "ferry"]


def scan_of(text):
    picture = Image.new("L", (1000, 1414), 255)
    ImageDraw.Draw(picture).text((100, 300), text, 0, ImageFont.load_default(40))
    return picture


def make_pdf(pages, **options):
    """Each page is a line of text, or a picture that fills it."""
    canvas = Canvas(buffer := io.BytesIO(), **options)
    for page in pages:
        if isinstance(page, str):
            canvas.drawString(72, 600, page)
        else:
            canvas.drawImage(ImageReader(page), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def make_book(pages):
    """Running heads, headings of two sizes, and a paragraph that runs over every page."""
    canvas = Canvas(buffer := io.BytesIO())
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(72, 800, "The Pilot's Handbook")
        canvas.drawString(290, 40, str(page))
        for row in range(44):
            subject = SUBJECTS[(page * row + page) % len(SUBJECTS)]
            text = f"and the {subject} of leaf {page} was entered in the log on line {row} before the watch was over"
            canvas.setFont("Times-Roman", 11)
            if row == 21:
                canvas.setFont("Helvetica-Bold", 17 if page % 9 == 1 else 13)
                text = f"About the {subject}"
            text = {19: "and that was all.", 23: "The next watch came on deck " + text[:60]}.get(row, text)
            if row not in (20, 22):
                canvas.drawString(72, 750 - 15 * row, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()

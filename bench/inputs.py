"""Generated inputs of any size, from a fixed seed."""

import random
from pathlib import Path

import openpyxl
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842


def vocabulary() -> list[str]:
    rng = random.Random(0)
    syllables = [c + v for c in "bdfgklmnprstv" for v in "aeiou"]
    return ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(20_000)]


WORDS = vocabulary()


def line(seed: int, words: int = 15) -> str:
    return " ".join(random.Random(seed).choices(WORDS, k=words))


def prose(path: Path, pages: int, edit_every: int = 0) -> Path:
    """A heading and eight paragraphs to a page; with `edit_every`, a word changes on every so many pages."""
    canvas = Canvas(str(path), (WIDTH, HEIGHT))
    for page in range(pages):
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(60, 770, f"{page + 1} {line(page, 3).title()}")
        canvas.setFont("Times-Roman", 11)
        for row in range(40):
            text = line(page * 40 + row)
            if edit_every and page % edit_every == 0 and row == 7:
                text = "amended " + text.partition(" ")[2]
            text = text.capitalize() if row % 5 == 0 else text + "." if row % 5 == 4 else text
            canvas.drawString(60, 740 - 14 * row - 12 * (row // 5), text)
        canvas.drawCentredString(WIDTH / 2, 40, str(page + 1))
        canvas.showPage()
    canvas.save()
    return path


def glyphs(path: Path, count: int) -> Path:
    rows = int((count / 2) ** 0.5)
    canvas = Canvas(str(path), (rows * 11 + 200, rows * 12 + 100))
    canvas.setFont("Times-Roman", 10)
    for row in range(rows):
        canvas.drawString(40, 50 + 12 * row, line(row, rows)[: count // rows])
    canvas.save()
    return path


def strokes(path: Path, count: int) -> Path:
    rng, canvas = random.Random(0), Canvas(str(path), (WIDTH, HEIGHT))
    canvas.drawString(60, 800, line(0))
    for _ in range(count):
        x, y = rng.uniform(20, 540), rng.uniform(20, 740)
        canvas.line(x, y, x + rng.choice((0, 30)), y + rng.choice((0, 30)))
    canvas.save()
    return path


def table(path: Path, pages: int) -> Path:
    rng, canvas = random.Random(0), Canvas(str(path), (WIDTH, HEIGHT))
    for _ in range(pages):
        canvas.setFont("Helvetica", 9)
        canvas.grid(list(range(50, 551, 100)), list(range(60, 781, 18)))
        for row in range(40):
            cells = [rng.choice(WORDS), *(str(rng.randrange(10**6)) for _ in range(4))]
            for column, cell in enumerate(cells if row else ["Item", "North", "South", "East", "West"]):
                canvas.drawString(55 + 100 * column, 767 - 18 * row, cell)
        canvas.showPage()
    canvas.save()
    return path


def photo(path: Path, megapixels: int) -> Path:
    side = int((megapixels * 1e6) ** 0.5)
    picture = Image.new("RGB", (side, side), "white")
    font = ImageFont.load_default(side // 50)
    for row in range(28):
        ImageDraw.Draw(picture).text((side // 12, side * (row + 2) // 32), line(row), "black", font)
    picture.save(path)
    return path


def sheet(path: Path, rows: int) -> Path:
    book = openpyxl.Workbook(write_only=True)
    cells, rng = book.create_sheet(), random.Random(0)
    for row in range(rows):
        cells.append([row, *rng.choices(WORDS, k=3), *(rng.randrange(10**6) / 100 for _ in range(6))])
    book.save(path)
    return path


def folder(path: Path, files: int) -> Path:
    path.mkdir()
    page = prose(path / "0.pdf", 1).read_bytes()
    for index in range(1, files):
        (path / f"{index}.pdf").write_bytes(page + f"%{index}\n".encode())
    return path


def scans(path: Path, files: int) -> Path:
    """Slips of many sizes, since a runtime keeps something for each size that it meets."""
    path.mkdir()
    rng = random.Random(0)
    for index in range(files):
        picture = Image.new("L", (rng.randrange(400, 1000), rng.randrange(150, 400)), 255)
        text = "\n".join(line(4 * index + row, rng.randint(1, 5)) for row in range(3))
        ImageDraw.Draw(picture).text((20, 20), text, 0, ImageFont.load_default(rng.randint(18, 28)))
        picture.save(path / f"{index}.png")
    return path

"""Draws the pictures that the OCR tests read."""

import functools
import json
import subprocess

from PIL import Image, ImageDraw, ImageFont

LINES = [
    "The ferry leaves the north pier at 07:45 on weekdays.",
    "A return ticket costs 18.50, and bicycles travel free.",
    "Call 555 0114 when the harbour flag is red.",
]


@functools.cache
def font(size, family="Liberation Sans"):
    path = subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)
    return ImageFont.truetype(path, size)


def page(lines=LINES, size=24, family="Liberation Sans", mode="RGB", ink="black", paper="white"):
    face = font(size, family)
    width = max(round(face.getlength(line)) for line in lines) + 2 * size
    picture = Image.new(mode, (width, round(size * (1.6 * len(lines) + 2))), paper)
    for row, line in enumerate(lines):
        ImageDraw.Draw(picture).text((size, size * (1 + 1.6 * row)), line, ink, face)
    return picture


def saved(picture, path, **options):
    picture.save(path, **options)
    return path


def texts(tree, number=1):
    return [line["text"] for line in tree["pages"][number - 1].get("lines", [])]


def notices(tree):
    return "\n".join("{kind}: {message}".format(**notice) for notice in tree["pages"][0].get("notices", []))


def trees(bifolio, paths):
    """Reads them in one run, so that the models load once."""
    out = paths[0].parent / "out"
    bifolio.read("--format", "json", "--out", out, *paths)
    return {path.name: json.loads((out / f"{path.name}.json").read_text()) for path in paths}

"""A picture as people save it reads like a clean one."""

import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from pictures import LINES, page, saved, texts, trees
from PIL import Image, TiffImagePlugin

pillow_heif.register_heif_opener()
SUBFILE_TYPE, ORIENTATION = 0xFE, 0x112
CLEAR = (0, 0, 0, 0)


def grey(scale):
    return Image.fromarray(np.asarray(page(mode="L")).astype(np.uint16) * scale)


def fax():
    picture = page(size=40, mode="L")
    return picture.resize((picture.width, picture.height // 2)).point(lambda v: 255 * (v > 150)).convert("1")


def turned_by_exif(orientation, stored):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return page().transpose(stored), {"exif": exif}


VARIANTS = {
    **{
        f"plain.{kind}": (page(), {}) for kind in ("png", "jpg", "tiff", "webp", "gif", "bmp", "avif", "heic")
    },
    "lossless.webp": (page(), {"lossless": True}),
    "progressive.jpg": (page(), {"progressive": True}),
    "really-png.jpg": (page(), {"format": "PNG"}),
    "palette.png": (page(ink="navy", paper="wheat").quantize(16), {}),
    "cmyk.jpg": (page().convert("CMYK"), {}),
    "cmyk.tiff": (page().convert("CMYK"), {}),
    "16-bit.png": (grey(257), {}),
    "12-bit.tiff": (grey(16), {}),
    "fax.tiff": (fax(), {"compression": "group4", "dpi": (204, 98)}),
    "light-on-dark.png": (page(ink="white", paper="#202830"), {}),
    "black-on-clear.png": (page(mode="RGBA", paper=CLEAR), {}),
    "white-on-clear.png": (page(mode="RGBA", ink="white", paper=(255, 255, 255, 0)), {}),
    "grey-on-clear.png": (page(mode="RGBA", paper=CLEAR).convert("LA"), {}),
    "black-on-clear.tiff": (page(mode="RGBA", paper=CLEAR), {}),
    "black-on-clear.webp": (page(mode="RGBA", paper=CLEAR), {}),
    "exif-2.jpg": turned_by_exif(2, Image.FLIP_LEFT_RIGHT),
    "exif-3.webp": turned_by_exif(3, Image.ROTATE_180),
    "exif-4.jpg": turned_by_exif(4, Image.FLIP_TOP_BOTTOM),
    "exif-5.jpg": turned_by_exif(5, Image.TRANSPOSE),
    "exif-6.jpg": turned_by_exif(6, Image.ROTATE_90),
    "exif-6.tiff": turned_by_exif(6, Image.ROTATE_90),
    "exif-7.jpg": turned_by_exif(7, Image.TRANSVERSE),
    "exif-8.png": turned_by_exif(8, Image.ROTATE_270),
}


@pytest.fixture(scope="module")
def variants(bifolio, tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    return trees(bifolio, [saved(picture, folder / name, **how) for name, (picture, how) in VARIANTS.items()])


@pytest.mark.parametrize("name", VARIANTS)
def test_reads_like_a_clean_copy(variants, name):
    assert texts(variants[name]) == LINES
    shown, clean = variants[name]["pages"][0], page()
    assert shown["width"] / shown["height"] == pytest.approx(clean.width / clean.height, rel=0.06)
    tops = [line["box"][1] for line in shown["lines"]]
    assert tops == sorted(tops)


def test_every_page_of_a_tiff_is_read_but_not_its_thumbnail(bifolio, tmp_path):
    path = tmp_path / "pages.tiff"
    with TiffImagePlugin.AppendingTiffWriter(path, True) as file:
        for line, subfile_type in zip(LINES, (0, 1, 0), strict=True):
            page([line]).save(file, "TIFF", tiffinfo={SUBFILE_TYPE: subfile_type})
            file.newFrame()
    tree = bifolio.tree(path)
    assert [tree["page_count"], texts(tree, 1), texts(tree, 2)] == [2, LINES[:1], LINES[2:]]


def tiff_of_blank_pages(widths, order="<", big=False, last_link=0):
    """Each page is one row of the same white pixels."""
    offset, count = ("Q", "Q") if big else ("I", "H")
    data = bytearray(b"II" if order == "<" else b"MM")
    data += struct.pack(order + "3H", 43, 8, 0) if big else struct.pack(order + "H", 42)
    pixels = len(data) + struct.calcsize(offset)
    data += struct.pack(order + offset, pixels + max(widths)) + b"\xff" * max(widths)
    for number, width in enumerate(widths, 1):
        entries = {256: width, 257: 1, 258: 8, 259: 1, 262: 1, 273: pixels, 278: 1, 279: width}
        data += struct.pack(order + count, len(entries))
        for tag, value in entries.items():
            data += struct.pack(f"{order}HH{offset}I{'4x' * big}", tag, 4, 1, value)
        data += struct.pack(
            order + offset, len(data) + struct.calcsize(offset) if number < len(widths) else last_link
        )
    return data


@pytest.mark.parametrize("big", [False, True])
@pytest.mark.parametrize("order", "<>")
def test_a_late_page_of_a_long_tiff_is_found(bifolio, tmp_path, order, big):
    (path := tmp_path / "long.tiff").write_bytes(data := tiff_of_blank_pages(range(1, 5001), order, big))
    tree = bifolio.tree("--at", "p4998-4999", path)
    assert [tree["page_count"], *(page["width"] for page in tree["pages"])] == [5000, 4998, 4999]
    assert path.read_bytes() == data


@pytest.mark.parametrize(("last_link", "notices"), [(8 + 40, [[], []]), (1 << 30, [[], [], ["failed"]])])
def test_a_tiff_whose_pages_loop_or_break_off(bifolio, tmp_path, last_link, notices):
    (path := tmp_path / "odd.tiff").write_bytes(tiff_of_blank_pages([30, 40], last_link=last_link))
    pages = bifolio.tree(path, status=None)["pages"]
    assert [[notice["kind"] for notice in page["notices"]] for page in pages] == notices


def test_the_pixel_limit_is_checked_before_decoding(bifolio, tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0)
    path = tmp_path / "huge.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + struct.pack(">I17sI", 13, header, zlib.crc32(header)))
    assert "30000 by 30000 pixels, over the limit" in bifolio.run("read", path, status=1).stderr


@pytest.mark.parametrize("kind", ["png", "jpg", "tiff", "webp", "gif", "bmp", "avif", "heic"])
def test_a_file_that_is_cut_short_is_an_error(bifolio, tmp_path, kind):
    path = saved(page(), tmp_path / f"cut.{kind}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    message = bifolio.run("read", path, status=1).stderr
    assert "damaged" in message or "cannot be decoded" in message

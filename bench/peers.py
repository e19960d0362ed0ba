"""Runs a published reader at its defaults, in a process of its own, and prints its warm time in seconds."""

import argparse
import functools
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

Reader = Callable[[str], str]


def liteparse() -> Reader:
    from liteparse import LiteParse

    parser = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)
    return lambda path: parser.parse(path).text


def pdf_inspector() -> Reader:
    from pdf_inspector import process_pdf

    return lambda path: process_pdf(path).markdown or ""


def pdf_oxide() -> Reader:
    from pdf_oxide import PdfDocument

    return lambda path: PdfDocument(path).to_markdown_all(detect_headings=True)


def pymupdf4llm() -> Reader:
    from pymupdf4llm import to_markdown

    return lambda path: to_markdown(path, use_ocr=False, header=False, footer=False)


def markitdown() -> Reader:
    from markitdown import MarkItDown

    converter = MarkItDown()
    return lambda path: converter.convert(path).text_content


def pdfium_floor() -> Reader:
    """Raw text and no analysis: what PDFium alone costs on one core."""
    from pypdfium2 import PdfDocument

    return lambda path: "\n\n".join(page.get_textpage().get_text_range() for page in PdfDocument(path))


def rapidocr() -> Reader:
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    return lambda path: "\n\n".join(engine(path).txts or ())


def faster_paddle(size: str = "small") -> Reader:
    from faster_paddle import OcrEngine

    engine = OcrEngine(model_size=size)
    return lambda path: engine.ocr(Path(path).read_bytes())["text"].replace("\n", "\n\n")


def faster_paddle_tiny() -> Reader:
    return faster_paddle("tiny")


PEERS: dict[str, Callable[[], Reader]] = {
    peer.__name__: peer
    for peer in (
        liteparse,
        pdf_inspector,
        pdf_oxide,
        pymupdf4llm,
        markitdown,
        pdfium_floor,
        rapidocr,
        faster_paddle,
        faster_paddle_tiny,
    )
}


@functools.cache
def install() -> None:
    """The peers are large, so they wait until a suite runs one."""
    requirements = Path(__file__).with_suffix(".txt")
    subprocess.run(
        ["uv", "pip", "install", "--quiet", "--python", sys.executable, "-r", requirements], check=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("results", type=Path, help="gets <file name>.md")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    arguments.results.mkdir(parents=True, exist_ok=True)
    read = PEERS[arguments.peer]()
    read(str(arguments.files[0]))
    start = time.perf_counter()
    for file in arguments.files:
        with suppress(Exception):  # A file that a peer fails on scores 0.
            (arguments.results / f"{file.name}.md").write_text(read(str(file)), errors="replace")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()

"""A file that is rewritten in place while it is read."""

import io
import shutil
from pathlib import Path

import pytest
from conftest import Program
from office_files import drawing, paragraph, picture, word_file
from pdfs import make_book, make_pdf, scan_of
from serving import Stdio

CHANGED = "changed while it was being read"


def png(text):
    scan_of(text).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def docx(text, illustrated=False):
    body = paragraph(drawing('<a:blip r:embed="image"/>') if illustrated else text)
    return word_file(
        io.BytesIO(), body, targets={"image": "a.png"}, files={"a.png": picture(text)}
    ).getvalue()


class Rewriting(Program):
    """The program, with a worker that overwrites the file when it first starts: after the file is opened and hashed."""

    def __init__(self, bifolio, folder, name, worker, before, after):
        super().__init__(folder / "cache")
        self.cache, self.file, self.before = folder / "cache", folder / name, before
        self.file.write_bytes(before)
        (other := folder / "other").write_bytes(after)
        built = Path(bifolio.path).resolve().parent
        (programs := folder / "bin").mkdir()
        self.path = shutil.copy(bifolio.path, programs)
        for program in ("bifolio-reader", "bifolio-vision"):
            rewrite = f"[ -e {other} ] && /bin/cat {other} >{self.file} && /bin/rm {other}\n"
            (programs / program).write_text(
                f"#!/bin/sh\n{rewrite * program.endswith(worker)}exec {built / program}\n"
            )
            (programs / program).chmod(0o755)

    def restore(self):
        self.file.write_bytes(self.before)


@pytest.mark.parametrize(
    ("name", "worker", "make"),
    [
        ("a.pdf", "reader", lambda text: make_pdf([text])),
        ("scan.pdf", "vision", lambda text: make_pdf([scan_of(text)] * 2)),
        ("a.png", "vision", png),
        ("a.docx", "reader", docx),
        ("pictures.docx", "vision", lambda text: docx(text, illustrated=True)),
        ("a.rtf", "reader", lambda text: rb"{\rtf1 %s\par}" % text.encode()),
        ("a.csv", "reader", str.encode),
    ],
)
def test_it_is_an_error_and_nothing_of_it_is_kept(bifolio, tmp_path, name, worker, make):
    program = Rewriting(bifolio, tmp_path, name, worker, make("Pay the pilot"), make("Pay the ferry"))
    out = tmp_path / "out"
    assert CHANGED in program.run("read", program.file, "--out", out, status=1).stderr
    assert not list(program.cache.glob("bifolio/results/*"))
    assert [(path.name, path.stat().st_size) for path in out.iterdir()] == [(".bifolio-done", 0)]
    program.restore()
    assert "Pay the pilot" in program.read(program.file)


@pytest.mark.parametrize("command", [["read", "--no-cache"], ["view", "--out", "/dev/null"]])
def test_a_file_that_is_cut_short_is_not_called_damaged(bifolio, tmp_path, command):
    book = make_book(9)
    program = Rewriting(bifolio, tmp_path, "a.pdf", "reader", book, book[:2000])
    assert CHANGED in program.run(*command, program.file, status=1).stderr


def test_a_server_remembers_nothing_of_it(bifolio, tmp_path):
    program = Rewriting(bifolio, tmp_path, "a.txt", "reader", b"Pay the pilot", b"Pay the ferry")
    with Stdio(program) as server:
        assert CHANGED in str(server.call("search_documents", query="pay", source=program.file))
        program.restore()
        assert "pilot" in str(server.call("search_documents", query="pay", source=program.file))

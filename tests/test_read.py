"""`bifolio read`: sources, ranges, batches and errors."""

import base64
import contextlib
import os
import pty
import random
import subprocess

import pytest
from conftest import ROOT
from pdfs import make_book, make_pdf, scan_of
from reportlab.lib.pdfencrypt import StandardEncryption
from serving import PATIENCE, eventually, mock_server
from trees import blocks_of

SENTENCE = "The lighthouse was painted in June."
PDF = make_pdf([SENTENCE])


@pytest.fixture
def pdf(tmp_path):
    (tmp_path / "note.pdf").write_bytes(PDF)
    return tmp_path / "note.pdf"


@pytest.fixture(scope="module")
def site():
    def answer(request):
        pages = {"/moved": (302, b"", {"Location": "/a%20note"}), "/a%20note": (200, PDF, {})}
        return pages.get(request.path, (404, b"no", {}))

    with mock_server(answer) as url:
        yield url


def test_the_example_report(bifolio):
    markdown = bifolio.read(ROOT / "examples/report.pdf")
    parts = ["# A Year on the Estuary", "## 1 Service", "- more room for bicycles", "## 2 The fleet"]
    parts += ["### 3.1 By route", "| Harbour to Gull Island | 1,875 | 198,450 | 93.1% |", "<!-- p2 -->"]
    places = [markdown.index(part + "\n") for part in parts]
    assert places == sorted(places)
    assert "annual report" not in markdown


def test_the_example_scan(bifolio):
    lines = bifolio.read(ROOT / "examples/scan.jpg", "--format", "text").strip().splitlines()
    assert lines[0] == "Quayside Chandlery"
    assert ["Total", "91.55"] in [line.split() for line in lines]
    assert lines[-1] == "Thank you, and fair winds."


def test_every_kind_of_source_reads_alike(bifolio, pdf, site):
    expected = bifolio.read(pdf)
    assert SENTENCE in expected
    encoded = base64.b64encode(PDF).decode()
    misnamed = pdf.rename(pdf.with_name("really a pdf.jpg"))
    sources = [misnamed, misnamed.parent, misnamed.as_uri(), f"{site}/moved", f"{site}/a note", encoded]
    for source in [*sources, f"data:image/pdf;base64,{encoded}", base64.encodebytes(PDF).decode()]:
        assert bifolio.read(source) == expected
    assert bifolio.read("-", stdin=PDF) == bifolio.read("/dev/stdin", stdin=PDF) == expected


def test_redirected_input_is_read_from_where_it_stands(bifolio, tmp_path):
    (tmp_path / "lines").write_text("First.\nSecond.\n")
    script = '"$0" read - -f text <"$1"; { read -r skipped; "$0" read - -f text; } <"$1"'
    printed = subprocess.check_output(["sh", "-c", script, bifolio.path, tmp_path / "lines"], env=bifolio.env)
    assert printed.split() == [b"First.", b"Second.", b"Second."]


def test_a_named_pipe_is_read_when_its_writer_comes_second(bifolio, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")

    def open_if_read():
        with contextlib.suppress(OSError):
            return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)

    with subprocess.Popen([bifolio.path, "read", pipe], env=bifolio.env, stdout=subprocess.PIPE) as command:
        with open(eventually(open_if_read), "wb") as writer:
            writer.write(PDF)
        assert SENTENCE.encode() in command.communicate(timeout=PATIENCE)[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (PDF[:200], "damaged"), (b"\x7fELF\x02\x01\x01" + bytes(99), "not a PDF, an image")],
)
def test_a_bad_file_is_named_and_the_others_are_read(bifolio, pdf, content, cause):
    bad = pdf.with_name("bad.pdf")
    bad.write_bytes(content)
    done = bifolio.run("read", bad, pdf, status=1)
    assert SENTENCE in done.stdout
    assert str(bad) in done.stderr and cause in done.stderr


def test_a_missing_source_says_so_without_its_secrets(bifolio, site):
    assert "file not found: nowhere.pdf" in bifolio.run("read", "nowhere.pdf", status=1).stderr
    complaint = bifolio.run("read", f"{site}/gone?token=hunter2", status=1).stderr
    assert "404" in complaint and "hunter2" not in complaint
    signed_in = site.replace("//", "//ann:hunter2@")
    account = bifolio.run("search", "June", f"{signed_in}/gone?token=hunter2", f"{site}/moved").stdout
    assert f"{site}/gone" in account and "hunter2" not in account


@pytest.mark.parametrize("options", [["--format", "docx"], ["--language", "klingon"], ["--jobs", "0"]])
def test_usage_errors_exit_2(bifolio, pdf, options):
    assert options[1] in bifolio.run("read", pdf, *options, status=2).stderr


def test_a_misspelt_variable_is_an_error(bifolio, pdf):
    assert "OCR_ENGINE" in bifolio.run("read", pdf, env={"OCR_ENGINE": "onxruntime"}, status=2).stderr


def test_passwords(bifolio):
    locked = make_pdf([SENTENCE], encrypt=StandardEncryption("sesame"))
    assert SENTENCE in bifolio.read("-", "--password", "sesame", stdin=locked)
    for attempt in ([], ["--password", "barley"]):
        assert "password" in bifolio.run("read", "-", *attempt, stdin=locked, status=1).stderr


@pytest.mark.parametrize("pages", [7, 150])
def test_any_range_is_that_slice_of_a_full_read(bifolio, pages):
    def comparable(tree):  # A range cannot name the earlier part of a block that it begins with.
        return [block | {"continues": "continues" in block} for block in blocks_of(tree)]

    book, rng = make_book(pages), random.Random(pages)
    whole = comparable(bifolio.tree("-", "--no-cache", stdin=book))
    assert {"header", "page_number", "heading", "paragraph"} <= {block["type"] for block in whole}
    starts = [rng.randint(1, pages) for _ in range(10)]
    for first, last in [(1, 1), (pages, pages), *((n, min(pages, n + rng.randint(0, 4))) for n in starts)]:
        part = bifolio.tree("-", "--no-cache", "--at", f"p{first}-{last}", stdin=book)
        assert comparable(part) == [block for block in whole if first <= block["page"] <= last]


def test_the_number_of_workers_changes_nothing(bifolio):
    book = make_book(40)
    assert len({bifolio.read("-", "--no-cache", "--jobs", jobs, stdin=book) for jobs in (1, 2, 7)}) == 1


def test_scanned_pages_go_to_ocr_unless_it_is_off(bifolio):
    mixed = make_pdf([SENTENCE, scan_of("Invoice 4471 is overdue")])
    origins = {b["text"]: b["origin"] for b in blocks_of(bifolio.tree("-", stdin=mixed)) if b.get("text")}
    assert origins == {SENTENCE: "text_layer", "Invoice 4471 is overdue": "ocr"}
    without = bifolio.read("-", "--ocr", "off", stdin=mixed)
    assert "4471" not in without and "OCR is off" in without
    forced = bifolio.tree("-", "--ocr", "force", "--at", "p1", stdin=mixed)
    assert [(b["text"], b["origin"]) for b in blocks_of(forced)] == [(SENTENCE, "ocr")]


def test_without_models_the_text_pages_are_still_read(bifolio, tmp_path):
    nothing = {"BIFOLIO_MODELS": None, "XDG_CACHE_HOME": tmp_path, "HF_HOME": tmp_path}
    done = bifolio.run("read", "-", stdin=make_pdf([SENTENCE, scan_of("Lost")]), env=nothing, status=1)
    assert SENTENCE in done.stdout
    assert "BIFOLIO_MODELS" in done.stderr and "models pull" in done.stderr


def test_a_batch_mirrors_folders_and_skips_what_is_up_to_date(bifolio, pdf):
    folder, out = pdf.parent, pdf.parent / "out"
    (folder / "old").mkdir()
    (folder / "old/note.pdf").write_bytes(make_pdf(["An older note."]))

    def summary(*options, status=0):
        return bifolio.run("read", folder, "--out", out, *options, status=status).stderr

    assert summary() == "2 read, 0 up to date, 0 failed\n"
    assert sorted(str(p.relative_to(out)) for p in out.rglob("*.md")) == ["note.pdf.md", "old/note.pdf.md"]
    assert summary() == "0 read, 2 up to date, 0 failed\n"
    pdf.write_bytes(make_pdf(["A newer note."]))
    (out / "old/note.pdf.md").write_text("cut sh")
    (out / "note.pdf.md").chmod(0o600)
    assert (
        summary()
        == summary("--tables", "html")
        == summary("--no-cache")
        == "2 read, 0 up to date, 0 failed\n"
    )
    assert "newer" in (out / "note.pdf.md").read_text() and "older" in (out / "old/note.pdf.md").read_text()
    assert (out / "note.pdf.md").stat().st_mode & 0o777 == 0o600
    (folder / "torn.pdf").write_bytes(PDF[:99])
    assert summary(status=1).endswith(f"1 failed:\n  {folder / 'torn.pdf'}\n")


def test_a_batch_overwrites_no_input_and_no_other_result(bifolio, pdf):
    (pdf.parent / "b").mkdir()
    twin, neighbour = pdf.parent / "b/note.pdf", pdf.with_name("note.pdf.md")
    twin.write_bytes(PDF)
    neighbour.write_text("Mine.")
    assert "both" in bifolio.run("read", pdf, twin, "--out", pdf.parent / "out", status=2).stderr
    assert "replace" in bifolio.run("read", pdf, neighbour, "--out", pdf.parent, status=2).stderr
    assert "--out" in bifolio.run("read", pdf.parent, "--out", pdf.parent, status=2).stderr
    assert neighbour.read_text() == "Mine."


def test_a_closed_pipe_ends_it_quietly(bifolio):
    command = ["sh", "-c", '"$0" read - | head -n 1', bifolio.path]
    done = subprocess.run(command, input=make_book(60), capture_output=True, env=bifolio.env)
    assert (done.stdout, done.stderr) == (b"<!-- p1 -->\n", b"")


def test_progress_is_drawn_on_a_terminal_only(bifolio):
    command = [bifolio.path, "read", "--no-cache", "-"]
    scans = make_pdf([scan_of(f"Sheet {n}") for n in range(6)])
    assert bifolio.run(*command[1:], stdin=scans).stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run(command, input=scans, stdout=subprocess.PIPE, stderr=terminal, env=bifolio.env, check=True)
    os.close(terminal)
    drawn = b""
    with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as output:
        drawn = output.read(65536)
    assert b"/6 pages" in drawn and drawn.endswith(b"\r\x1b[K")

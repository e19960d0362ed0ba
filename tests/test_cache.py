"""The disk cache: what it keeps, what it must not, and that it is never needed."""

import resource
import signal
import subprocess

import pytest
from pdfs import make_book, make_pdf, scan_of
from reportlab.lib.pdfencrypt import StandardEncryption


class Cached:
    def __init__(self, bifolio, home):
        self.bifolio, self.folder = bifolio, home / "bifolio/results"
        self.env = {"XDG_CACHE_HOME": str(home), "HF_HOME": str(home)}

    def read(self, pdf, *options, status=0, **env):
        return self.bifolio.read("-", *options, stdin=pdf, env=self.env | env, status=status)

    def entries(self):
        return {path: path.stat().st_ino for path in self.folder.glob("*")}


@pytest.fixture
def cache(bifolio, tmp_path):
    return Cached(bifolio, tmp_path)


def test_one_private_entry_serves_later_reads_and_ranges(cache):
    book = make_book(5)
    first, entries = cache.read(book), cache.entries()
    assert len(entries) == 1 and cache.folder.stat().st_mode & 0o077 == 0
    assert cache.read(book) == cache.read(book, "--ocr", "off") == first
    assert cache.read(book, "--at", "p2-3") == cache.read(book, "--at", "p2-3", "--no-cache")
    assert cache.entries() == entries


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"harbour", b"harbinj")]
)
def test_a_damaged_entry_is_read_again(cache, damage):
    book = make_book(2)
    first = cache.read(book)
    [entry] = cache.entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.read(book) == first


def test_locked_files_and_failed_pages_are_not_kept(cache):
    assert "Secret" in cache.read(make_pdf(["Secret"], encrypt=StandardEncryption("pw")), "--password", "pw")
    cache.read(make_pdf(["Text", scan_of("Picture")]), status=1, BIFOLIO_MODELS=None)
    cache.read(make_book(1), "--no-cache")
    assert cache.entries() == {}


def test_a_full_disk_keeps_whole_files_only(cache, tmp_path):
    """The disk is a small tmpfs in a mount namespace, which holds both the cache and the results."""
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("the system allows no user namespace")
    (disk := tmp_path / "disk").mkdir()
    (tmp_path / "book.pdf").write_bytes(make_book(60))
    (tmp_path / "note.pdf").write_bytes(make_pdf(["A short note."]))
    script = """mount -t tmpfs -o size=64k none disk && "$0" read book.pdf >printed &&
        ! "$0" read book.pdf --out disk/out && "$0" read note.pdf --out disk/out && cp -r disk left"""
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, cache.bifolio.path]
    env = cache.bifolio.env | {"XDG_CACHE_HOME": str(disk)}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0 and "cannot write disk/out/book.pdf.md: No space left" in done.stderr
    assert (tmp_path / "printed").read_text() == cache.bifolio.read(tmp_path / "book.pdf")
    assert sorted(path.name for path in (tmp_path / "left/out").iterdir()) == [".bifolio-done", "note.pdf.md"]
    [entry] = (tmp_path / "left/bifolio/results").iterdir()
    assert b"A short note." in entry.read_bytes()


def test_a_failed_write_spoils_neither_the_answer_nor_an_earlier_result(cache, tmp_path):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    def read(*options):
        command = [cache.bifolio.path, "read", book, *options]
        env = cache.bifolio.env | cache.env
        return subprocess.run(command, env=env, preexec_fn=fill_disk, capture_output=True, text=True)

    book, earlier = tmp_path / "book.pdf", tmp_path / "out/book.pdf.md"
    book.write_bytes(make_book(9))
    assert read().stdout == cache.bifolio.read(book)
    assert cache.entries() == {}
    earlier.parent.mkdir()
    earlier.write_text("Earlier.")
    done = read("--out", earlier.parent, "--no-cache")
    assert done.returncode == 1 and f"cannot write {earlier}" in done.stderr
    assert list(earlier.parent.iterdir()) == [earlier] and earlier.read_text() == "Earlier."

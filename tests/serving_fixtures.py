"""Fixtures for the tests of the servers."""

import fcntl
import select
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import pikepdf
import pypdfium2
import pytest
from serving import FARES, OPENING, PATIENCE, mock_server, write_pages, write_report

CLIENTS = Path(__file__).parent / "clients"


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    report = write_report(folder / "report.pdf")
    page = pypdfium2.PdfDocument(report)[0].render(scale=2).to_pil().crop((100, 120, 1100, 400))
    page.save(folder / "scan.png")
    page.convert("RGB").save(folder / "scan.pdf", resolution=144)
    with pikepdf.open(report) as pdf:
        pdf.save(folder / "locked.pdf", encryption=pikepdf.Encryption(user="sesame", owner="owner"))
    return SimpleNamespace(
        folder=folder,
        report=report,
        edited=write_report(folder / "edited.pdf", first=(OPENING.replace("412", "398"), FARES)),
        long=write_pages(folder / "long.pdf", 60),
        image=folder / "scan.png",
        scan=folder / "scan.pdf",
        locked=folder / "locked.pdf",
    )


@pytest.fixture
def held(samples):
    """A URL whose download lasts until the test releases it: a call that is slow on any machine."""
    download = SimpleNamespace(begun=threading.Event(), release=threading.Event(), dropped=threading.Event())

    def answer(handler):
        download.begun.set()
        while not download.release.is_set():
            if select.select([handler.connection], [], [], 0.02)[0]:
                return download.dropped.set()
        return 200, samples.report.read_bytes(), {}

    with mock_server(answer) as url:
        download.url = url + "/report.pdf"
        yield download
        download.release.set()


@pytest.fixture(scope="session")
def node():
    """Runs Node in tests/clients, after installing what its package.json names."""
    with open(CLIENTS / "package.json") as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)
        wanted, stamp = manifest.read(), CLIENTS / "node_modules/.installed"
        if not stamp.exists() or stamp.read_text() != wanted:
            options = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
            subprocess.run(["npm", "install", *options], cwd=CLIENTS, check=True)
            stamp.write_text(wanted)

    def run(*arguments, env=None):
        command = ["node", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=CLIENTS, env=env, capture_output=True, text=True, timeout=5 * PATIENCE
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run

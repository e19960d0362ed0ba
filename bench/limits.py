"""Input just past each limit, and what refusing it costs. tests/test_limits.py checks the same refusals."""

import contextlib
import os
import struct
import threading
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from measure import family, memory, print_table
from servers import serve, serve_http

MIB = 1 << 20
PAGES = 50_001


def sparse_file(path: Path) -> None:
    path.write_bytes(b"%PDF-1.7\n")
    os.truncate(path, 1024 * MIB + 1)


def word_file(path: Path, body: str, padding: tuple[int, ...] = ()) -> None:
    """`padding` gives the sizes of further parts, which hold zeros."""
    schemas = "http://schemas.openxmlformats.org"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="a" '
            f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" '
            'Target="word/document.xml"/></Relationships>',
        )
        archive.writestr(
            "word/document.xml",
            f'<document xmlns="{schemas}/wordprocessingml/2006/main"><body>{body}</body></document>',
        )
        for index, size in enumerate(padding):
            archive.writestr(f"word/{index}.bin", bytes(size))


def wide_table(path: Path) -> None:
    cell = '<tc><tcPr><gridSpan val="50"/></tcPr><p><r><t>x</t></r></p></tc>'
    word_file(path, f"<tbl><tr>{cell * 100}</tr>{f'<tr>{cell}</tr>' * 4000}</tbl>")


def pdf_file(path: Path, pages: list[bytes], *others: bytes) -> None:
    """The other objects are numbered from 3."""
    kids = b" ".join(b"%d 0 R" % (3 + len(others) + index) for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)]
    objects += [*others, *(b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]%s>>" % page for page in pages)]
    content, table = bytearray(b"%PDF-1.7\n"), bytearray(b"0000000000 65535 f \n")
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = b"xref\n0 %d\n%strailer <</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF"
    path.write_bytes(content + end % (size, table, size, len(content)))


def pdf_bomb(path: Path) -> None:
    """One page whose 80 content streams each inflate to 64 MiB."""
    data = zlib.compress(b" " * (64 * MIB))
    stream = b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(data), data)
    pdf_file(path, [b"/Contents[%s]" % (b"3 0 R " * 80)], stream)


def long_tiff(path: Path) -> None:
    """Every page shows the same white pixel."""
    tags = {256: 1, 257: 1, 258: 8, 262: 1, 273: 8, 279: 1}
    entries = struct.pack("<H", len(tags)) + b"".join(
        struct.pack("<HHII", t, 4, 1, v) for t, v in tags.items()
    )
    starts = [10 + page * (len(entries) + 4) for page in range(1, PAGES)]
    path.write_bytes(
        b"II*\0\x0a\0\0\0\xff\0" + b"".join(entries + struct.pack("<I", s) for s in [*starts, 0])
    )


def large_png(path: Path) -> None:
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    side = 16_000
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes(side * (1 + side // 8)))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND"))


def crowded_folder(path: Path) -> None:
    path.mkdir()
    for index in range(100_001):
        os.mknod(path / f"{index}.txt")


# For each file's name: how it is made, and the words with which it is refused.
FILES: dict[str, tuple[Callable[[Path], object], str]] = {
    "source-bytes.pdf": (sparse_file, "limit of 1024 MiB"),
    "unzipped-bytes.docx": (lambda p: word_file(p, "", (61 * MIB,) * 17), "limit of 1024 MiB when unzipped"),
    "expansion.docx": (lambda p: word_file(p, "", (65 * MIB,)), "more than 250 times"),
    "pages.pdf": (lambda p: pdf_file(p, [b""] * PAGES), "the limit is 50000"),
    "pages.tiff": (long_tiff, "more than 50000 pages"),
    "pages.docx": (
        lambda p: word_file(p, '<p><r><t>x</t><br type="page"/></r></p>' * PAGES),
        "limit of 50000 pages",
    ),
    "pages.txt": (
        lambda p: p.write_text(("A line of a long printout.\n" * 5 + "\f") * PAGES),
        "limit of 50000 pages",
    ),
    "files": (crowded_folder, "limit of 100000 files"),
    "pixels.png": (large_png, "16000 by 16000 pixels, over the limit"),
    "cells.docx": (wide_table, "limit of 20000000 cells"),
    "cells.csv": (lambda p: p.write_text("1,2,3,4,5,6,7,8,9,0\n" * 2_000_001), "limit of 20000000 cells"),
    "nesting.md": (lambda p: p.write_text("> " * 100_000 + "deep"), "more than 64 deep"),
    "nesting.docx": (lambda p: word_file(p, "<sdt>" * 100_000 + "</sdt>" * 100_000), "deep"),
}


class Unbounded(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(302 if self.path == "/redirects" else 200)
        self.send_header("Location", self.path)
        if self.path != "/endless":
            self.send_header("Content-Length", str(2048 * MIB if self.path == "/announced" else 0))
        self.end_headers()
        with contextlib.suppress(OSError):
            while self.path == "/endless":
                self.wfile.write(bytes(MIB))

    def log_message(self, *_: object) -> None:
        pass


def cpu_seconds(server: int) -> float:
    """With the workers, both living and ended."""
    fields = (Path(f"/proc/{pid}/stat").read_text().split()[13:17] for pid in family(server))
    return sum(int(ticks) for row in fields for ticks in row) / os.sysconf("SC_CLK_TCK")


def held_mebibytes(server: int) -> float:
    """Of files in memory, which count toward no process's resident size."""
    with contextlib.suppress(OSError):
        files = Path(f"/proc/{server}/fd").iterdir()
        return sum(file.stat().st_size for file in files if "memfd:" in os.readlink(file)) / MIB
    return 0


def cost(name: str, server: int, ask: Callable[[], str], refusal: str) -> dict[str, object]:
    peaks: dict[int, float] = {}
    held, done = [0.0], threading.Event()

    def sample() -> None:
        peaks.update({pid: max(peaks.get(pid, 0), memory(pid, "VmHWM")) for pid in family(server)})
        held.append(held_mebibytes(server))

    def watch() -> None:
        while not done.wait(0.01):
            sample()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    start = time.perf_counter()
    answer = ask()
    seconds = time.perf_counter() - start
    done.set()
    watcher.join()
    sample()
    if refusal not in answer:
        raise RuntimeError(f"{name} was answered with: {answer[:300]}")
    row = {"Input": name, "Seconds": f"{seconds:.2f}", "CPU seconds": f"{cpu_seconds(server):.2f}"}
    return {**row, "Peak MiB": round(sum(peaks.values()) + max(held))}


def long_body() -> Iterator[bytes]:
    return (bytes(MIB) for _ in range(301))


def run_all(scratch: Path) -> None:
    def over_http(name: str, send: Callable[[httpx.Client], httpx.Response], refusal: str) -> None:
        with serve_http("--allow-dir", scratch, "--allow-url-host", "127.0.0.1") as (process, client):
            rows.append(cost(name, process.pid, lambda: send(client).text, refusal))
            process.kill()
            process.wait()

    def search(name: str, source: str, refusal: str) -> None:
        over_http(
            name, lambda client: client.post("/v1/search", json={"source": source, "query": "x"}), refusal
        )

    rows: list[dict[str, object]] = []
    for name, (make, refusal) in (FILES | {"memory.pdf": (pdf_bomb, "out of memory")}).items():
        make(scratch / name)
        search(name, str(scratch / name), refusal)

    with ThreadingHTTPServer(("127.0.0.1", 0), Unbounded) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        for name in ("redirects", "announced", "endless"):
            search(f"URL: {name}", f"http://127.0.0.1:{site.server_port}/{name}", "the limit of")
        site.shutdown()

    def post(name: str, headers: dict[str, str]) -> None:
        over_http(
            name, lambda client: client.post("/v1/read", content=long_body(), headers=headers), "300 MiB"
        )

    post("HTTP body: announced", {"Content-Length": str(301 * MIB)})
    post("HTTP body: chunked", {})
    with serve() as server:

        def send_long_line() -> str:
            assert server.process.stdin and server.process.stdout
            server.process.stdin.writelines(long_body())
            server.process.stdin.flush()
            return server.process.stdout.readline().decode()

        rows.append(cost("MCP message", server.process.pid, send_long_line, "300 MiB"))
    print_table("limits: a new server for each input", rows)

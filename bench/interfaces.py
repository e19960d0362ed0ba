"""What a caller waits for: start-up, small requests, and each operation through each interface."""

import statistics
import subprocess
import time
from functools import partial
from pathlib import Path

import httpx
import inputs
from measure import BIFOLIO, ROOT, median_seconds, memory, print_table
from servers import serve, serve_http

REPORT, SCAN = ROOT / "examples/report.pdf", ROOT / "examples/scan.jpg"


def shell(*command: str | Path) -> None:
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.{1 if seconds < 0.1 else 0}f} ms"


def latency(scratch: Path) -> None:
    starts = []
    for _ in range(21):
        start = time.perf_counter()
        with serve() as server:
            starts.append(time.perf_counter() - start)
            idle = memory(server.process.pid, "VmRSS")
    figures = {"From start to the answer to `initialize`": milliseconds(statistics.median(starts))}
    figures["Memory of the idle server"] = f"{idle:.1f} MiB"
    commands = {
        "A two-page PDF from the shell": (BIFOLIO, "read", "--no-cache", REPORT),
        "The same through `./bifolio`": (ROOT / "bifolio", "read", "--no-cache", REPORT),
        "A small scan from the shell": (BIFOLIO, "read", "--no-cache", SCAN),
    }
    figures |= {name: milliseconds(median_seconds(partial(shell, *c), 11)) for name, c in commands.items()}

    book = str(inputs.prose(scratch / "book.pdf", 1000))
    time.sleep(3)  # A file this new would be hashed again on every call.
    calls = {
        "read_document": {"at": "p500"},
        "search_documents": {"query": inputs.line(20_001, 3)},
        "verify_quote": {"quote": inputs.line(20_001, 8)},
    }
    with serve() as server:
        server.call("read_document", source=book)
        for tool, arguments in calls.items():
            seconds = median_seconds(partial(server.call, tool, source=book, **arguments), 11)
            figures[f"`{tool}` on 1,000 cached pages"] = milliseconds(seconds)
    print_table("latency", [{"Measure": name, "Median": figure} for name, figure in figures.items()])


Operation = tuple[list[str | Path], str, str, dict[str, object]]


def operations(pdf: Path, edited: Path, out: Path) -> dict[str, Operation]:
    """Each as a command, an MCP tool, an HTTP route and their arguments. An empty one does not exist."""
    words, source, path = inputs.line(1, 6), {"source": str(pdf)}, {"pdf_path": str(pdf)}
    pair: dict[str, object] = {"original": str(pdf), "modified": str(edited)}
    return {
        "read": (["read", pdf], "read_document", "read", {**source, "max_tokens": 0}),
        "search": (["search", words, pdf], "search_documents", "search", {**source, "query": words}),
        "verify": (["verify", words, pdf], "verify_quote", "verify", {**source, "quote": words}),
        "compare": (["compare", pdf, edited], "compare_documents", "compare", pair),
        "view": (["view", pdf, "--out", out], "view_page", "view", {**source}),
        "extract text": (["extract", "text", pdf], "nextpdf_extract_text", "", {**path, "max_pages": 10**4}),
        "extract tables": (
            ["extract", "tables", pdf],
            "nextpdf_extract_tables",
            "",
            {**path, "max_pages": 10**4},
        ),
        "ast": (["ast", pdf], "nextpdf_get_ast", "", {**path, "max_pages": 10**4}),
        "info": (["info", pdf], "nextpdf_info", "", {**path}),
        "nextpdf_search": ([], "nextpdf_search", "", {**path, "text_query": words}),
        "nextpdf_get_outline": ([], "nextpdf_get_outline", "", {**path}),
        "nextpdf_diff": ([], "nextpdf_diff", "", {f"{side}_pdf_path": file for side, file in pair.items()}),
        "recognize_text": ([], "recognize_text", "", {"image": str(pdf)}),
        "recognize_layout": ([], "recognize_layout", "", {"image": str(pdf)}),
    }


def post(client: httpx.Client, route: str, arguments: dict[str, object]) -> None:
    client.post(
        f"/v1/{route}", json={k: v for k, v in arguments.items() if k != "max_tokens"}
    ).raise_for_status()


def every_operation(scratch: Path) -> None:
    for pages in (2, 1000):
        pdf, edited = inputs.prose(scratch / "a.pdf", pages), inputs.prose(scratch / "b.pdf", pages, 10)
        rows = []
        with serve("--no-cache") as server, serve_http("--no-cache", "--allow-dir", scratch) as (_, client):
            for name, (command, tool, route, arguments) in operations(
                pdf, edited, scratch / "page.png"
            ).items():
                ways = {
                    "Command": partial(shell, BIFOLIO, *command, "--no-cache") if command else None,
                    "MCP": partial(server.call, tool, **arguments),
                    "HTTP": partial(post, client, route, arguments) if route else None,
                }
                times = {way: milliseconds(median_seconds(work, 5)) for way, work in ways.items() if work}
                rows.append({"Operation": name, **times})
        print_table(f"interfaces: {pages} pages, no cache", list(map(dict, rows)))

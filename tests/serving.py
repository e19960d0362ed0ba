"""What the tests of the servers share: sample documents, and running servers."""

import base64
import json
import queue
import re
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from measure import family
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

PATIENCE = 120  # Seconds. Only a failing test waits this long.
MODERN = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}

OPENING = "The ferry crossed the sound 412 times last winter, and lost only nine days to the weather."
FARES = "Fares for residents stay as they are until the new pier has been opened to traffic."
CLOSING = "The council will meet again in March to hear the report of the harbour master."
ROWS = [
    ["Route", "Crossings", "Change"],
    ["North", "250", "=1+2"],
    ["South", "162", "-4"],
    ["All routes", "", ""],
]


def write_report(path, first=(OPENING, FARES), second=(CLOSING,), rows=ROWS):
    styles = getSampleStyleSheet()

    def body(texts):
        return [part for text in texts for part in (Paragraph(text, styles["Normal"]), Spacer(1, 14))]

    table = Table(
        rows, colWidths=110, style=[("GRID", (0, 0), (-1, -1), 0.7, "black"), ("SPAN", (0, 3), (1, 3))]
    )
    story = [
        Paragraph("Island Ferry Report", styles["Title"]),
        Paragraph("Winter service", styles["Heading2"]),
    ]
    story += [*body(first), PageBreak(), Paragraph("Traffic by route", styles["Heading2"])]
    SimpleDocTemplate(str(path)).build([*story, *body(second), table])
    return path


def write_pages(path, count):
    canvas = Canvas(str(path))
    for number in range(count):
        for line in range(12):
            canvas.drawString(
                72, 600 - 14 * line, f"Entry {number * 12 + line} of the log records a calm crossing."
            )
        canvas.showPage()
    canvas.save()
    return path


def encoded(path):
    return base64.b64encode(path.read_bytes()).decode()


def rpc(method, params=None, id=1):
    return {"jsonrpc": "2.0", "method": method, "params": params or {}, **({} if id is None else {"id": id})}


def eventually(condition, interval=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(interval)
    return value


def process_status(pid, field):
    return Path(f"/proc/{pid}/status").read_text().split(f"\n{field}:")[1].split()[0]


def has_ended(pid):
    try:
        return process_status(pid, "State") == "Z"
    except OSError:
        return True


def programs_below(parent):
    """The name of each process that it has started, and that those have, by process id."""
    names = {}
    for pid in list(family(parent.pid))[1:]:
        with suppress(OSError):
            names[pid] = Path(f"/proc/{pid}/comm").read_text().strip()
    return names


class Served:
    """`bifolio serve`, with the lines of one of its streams collected."""

    def __init__(self, bifolio, arguments, env, stream):
        self.process = subprocess.Popen(
            [bifolio.path, "serve", *map(str, arguments)],
            env={**bifolio.env, **(env or {})},
            stdin=subprocess.PIPE,
            encoding="utf-8",
            **{stream: subprocess.PIPE},
        )
        self.lines = queue.Queue()
        threading.Thread(target=self._collect, args=[getattr(self.process, stream)], daemon=True).start()

    def _collect(self, stream):
        for line in stream:
            self.lines.put(line)
        self.lines.put("")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Stdio(Served):
    def __init__(self, bifolio, *arguments, env=None):
        super().__init__(bifolio, arguments, env, "stdout")

    def send(self, message):
        print(
            message if isinstance(message, str) else json.dumps(message), file=self.process.stdin, flush=True
        )

    def receive(self):
        return json.loads(self.lines.get(timeout=PATIENCE))

    def ask(self, message):
        self.send(message)
        return self.receive()

    def call(self, name, **arguments):
        arguments = {key: str(v) if isinstance(v, Path) else v for key, v in arguments.items()}
        return self.ask(rpc("tools/call", {"name": name, "arguments": arguments}))["result"]

    def body(self, name, error=False, **arguments):
        result = self.call(name, **arguments)
        assert result["isError"] == error, result
        return json.loads(result["content"][0]["text"])


class Http(Served):
    def __init__(self, bifolio, *arguments, env=None):
        super().__init__(bifolio, ["--http", "--port", "0", *arguments], env, "stderr")
        self.log = ""
        self.url = self.await_log(r"listening on (\S+)")[1]
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        self.get, self.post = self.client.get, self.client.post

    def await_log(self, pattern):
        while not (found := re.search(pattern, self.log)):
            line = self.lines.get(timeout=PATIENCE)
            assert line, self.log
            self.log += line
        return found


@contextmanager
def mock_server(answer):
    """Yields the URL of a server that gives `answer(handler)`: a status, a body and headers, or None."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if reply := answer(self):
                status, body, headers = reply
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()

"""A thin client: all reading happens in the program, which it reaches over MCP on a pipe."""

import base64
import contextlib
import json
import os
import subprocess
import threading
import warnings
from dataclasses import dataclass
from typing import Any, Literal

PROGRAM = os.path.join(os.path.dirname(__file__), "native", "bin", "bifolio")

Source = str | os.PathLike[str] | bytes
"""A path, a URL, or the content of a file."""
Format = Literal["markdown", "text", "json", "html", "csv", "chunks"]
Ocr = Literal["auto", "off", "force"]


class BifolioError(Exception):
    """A document could not be read. The message names the cause."""


@dataclass(frozen=True)
class Result:
    text: str
    notices: str
    """What was not read and why, and how to go on, for the formats whose text has no place to say it."""


class Reader:
    """Keeps one program running, with its models loaded. Threads may share it, and take turns."""

    def __init__(self, *, jobs: int | None = None, cache: bool = True) -> None:
        self._options = [*(["--jobs", str(jobs)] if jobs else []), *([] if cache else ["--no-cache"])]
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
        self._process = None

    def call(self, tool: str, **arguments: object) -> Result:
        """Runs any of Bifolio's tools, such as `search_documents` or `verify_quote`."""
        given = {name: _argument(value) for name, value in arguments.items() if value is not None}
        with self._lock:
            try:
                reply = self._request("tools/call", {"name": tool, "arguments": given})
            except BaseException:
                self.close()  # An answer may still come, and would be taken for the next one.
                raise
        text, *notices = [part["text"] for part in reply["content"] if part["type"] == "text"] or [""]
        if reply.get("isError"):
            raise BifolioError(text)
        return Result(text, "\n".join(notices).strip())

    def read(
        self,
        source: Source,
        *,
        at: str | None = None,
        format: Format = "markdown",
        ocr: Ocr = "auto",
        language: str | None = None,
        password: str | None = None,
    ) -> Result:
        """The whole document, or the part at an anchor such as `p3-5`."""
        options = {"at": at, "format": format, "ocr": ocr, "language": language, "password": password}
        return self.call("read_document", source=source, max_tokens=0, **options)

    def _request(self, method: str, parameters: dict[str, object]) -> Any:
        if not self._process or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin and self._process.stdout
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        with contextlib.suppress(BrokenPipeError):  # The missing answer tells of it.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()
        if not (line := self._process.stdout.readline()):
            raise BifolioError(f"bifolio ended with status {self._process.wait()}")
        reply = json.loads(line)
        if "error" in reply:
            raise BifolioError(reply["error"]["message"])
        return reply["result"]

    def _start(self) -> None:
        self.close()
        environment = {**os.environ, "MCP_TRANSPORT": "stdio"}
        command = [PROGRAM, "serve", *self._options]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        client = {"name": "bifolio-python", "version": "1"}
        self._request(
            "initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}
        )


def _argument(value: object) -> object:
    if isinstance(value, bytes):
        return "data:;base64," + base64.b64encode(value).decode()
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def read(source: Source, **options: Any) -> str:
    """A document as Markdown, or in another `format`. Takes the options of `Reader.read`."""
    with Reader() as reader:
        result = reader.read(source, **options)
    if result.notices:
        warnings.warn(result.notices, stacklevel=2)
    return result.text


def tree(source: Source, **options: Any) -> dict[str, Any]:
    """A document as a tree in which every node has its page, box and confidence."""
    return dict(json.loads(read(source, format="json", **options)))

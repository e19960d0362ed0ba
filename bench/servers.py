"""Running servers to measure."""

import json
import subprocess
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from measure import BIFOLIO, Command


class Server:
    """`bifolio serve` on stdio, with the thinnest client, so that the time is the server's."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process

    def request(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())["result"]

    def call(self, tool: str, **arguments: object) -> Any:
        result = self.request("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise RuntimeError(f"{tool} failed: {result['content']}")
        return result


@contextmanager
def serve(*options: str) -> Iterator[Server]:
    with subprocess.Popen(
        [BIFOLIO, "serve", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        server = Server(process)
        client = {"name": "bench", "version": "1"}
        server.request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        yield server


@contextmanager
def serve_http(*options: str | Path) -> Iterator[tuple["subprocess.Popen[str]", httpx.Client]]:
    command: Command = [BIFOLIO, "serve", "--http", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        url = process.stderr.readline().partition("listening on ")[2].split()[0]
        threading.Thread(target=deque, args=(process.stderr, 0), daemon=True).start()
        try:
            with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                yield process, client
        finally:
            process.terminate()
            process.wait()

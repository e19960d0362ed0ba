"""Input past each limit is refused, in words that name the limit. The inputs are those of the benchmark."""

import os
import resource
import subprocess

import pytest
from limits import FILES, MIB, long_body, sparse_file
from serving import Http, Stdio, mock_server, rpc

SANITIZED = os.environ.get("BIFOLIO_PRESET") in ("asan", "tsan")  # Sanitizers reserve terabytes.


@pytest.mark.parametrize("name", FILES)
def test_a_file_or_folder_past_a_limit(bifolio, tmp_path, name):
    make, refusal = FILES[name]
    make(tmp_path / name)
    assert refusal in bifolio.run("read", tmp_path / name, status=1).stderr


def test_a_csv_past_the_limit_is_refused_without_the_memory_for_its_cells(bifolio, tmp_path):
    make, words = FILES["cells.csv"]
    make(path := tmp_path / "cells.csv")
    done = subprocess.run(
        [bifolio.path, "read", path],
        env=bifolio.env,
        capture_output=True,
        text=True,
        preexec_fn=None if SANITIZED else lambda: resource.setrlimit(resource.RLIMIT_DATA, (400 * MIB,) * 2),
    )
    assert words in done.stderr


def test_blank_fields_of_a_csv_are_no_cells(bifolio, tmp_path):
    (path := tmp_path / "padded.csv").write_text("a,b\n1,2\n" + (" ," * 100 + "\n") * 210_000)
    assert "| a | b |\n|---|---|\n| 1 | 2 |" in bifolio.read(path)


def test_standard_input_past_the_limit(bifolio, tmp_path):
    sparse_file(tmp_path / "large.pdf")
    for script in ['"$0" read - <"$1"', 'yes | "$0" read -']:
        command = ["sh", "-c", script, bifolio.path, tmp_path / "large.pdf"]
        assert b"limit of 1024 MiB" in subprocess.run(command, env=bifolio.env, capture_output=True).stderr


def test_ten_redirects_are_followed_and_no_more(bifolio):
    def answer(request):
        left = int(request.path[1:])
        return (302, b"", {"Location": f"/{left - 1}"}) if left else (200, b"Arrived.", {})

    with mock_server(answer) as url:
        assert "Arrived." in bifolio.read(f"{url}/10")
        assert "limit of 10 redirects" in bifolio.run("read", f"{url}/11", status=1).stderr


@pytest.mark.parametrize("route", ["/v1/read", "/mcp", "/v1/ast/document"])
def test_a_body_past_the_limit_whether_or_not_it_is_announced(bifolio, route):
    with Http(bifolio) as server:
        for headers in [{"Content-Length": str(301 * MIB)}, {}]:
            response = server.post(route, content=long_body(), headers=headers)
            assert response.status_code == 413 and "300 MiB" in response.json()["message"]
        assert "A note" in server.post("/v1/read", content="A note").text


def test_a_message_past_the_limit_is_refused_before_it_ends(bifolio):
    with Stdio(bifolio) as stdio:
        stdio.process.stdin.buffer.writelines(long_body())
        assert "300 MiB" in stdio.receive()["error"]["message"]
        stdio.send("and its end")
        assert stdio.ask(rpc("ping"))["result"] == {}

"""The access policy, through every tool and endpoint that takes a source. All servers here are the test's own."""

import contextlib
import os
import re

import pikepdf
import pytest
from pdfs import make_book, make_pdf
from serving import Http, mock_server, rpc

SECRET = "The combination is swordfish."
SOURCE = re.compile(r"source|image|original|modified|.*pdf_path")
ROUTES = {
    "read": "read_document",
    "search": "search_documents",
    "verify": "verify_quote",
    "compare": "compare_documents",
    "view": "view_page",
}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("policy")
    for folder in ("share", "share-secret"):
        (root / folder).mkdir()
    (root / "share/open.pdf").write_bytes(make_pdf(["The combination is posted on the door."]))
    (root / "share-secret/safe.pdf").write_bytes(make_pdf([SECRET]))
    (root / "share/link.pdf").symlink_to(root / "share-secret/safe.pdf")
    (root / "share/door").symlink_to(root / "share-secret")
    (root / "share/zero.pdf").symlink_to("/dev/zero")
    os.mkfifo(root / "share/pipe.pdf")
    return root


@pytest.fixture(scope="module")
def server(bifolio, root):
    with Http(bifolio, "--allow-dir", root / "share", "--allow-url-host", "127.0.0.1") as running:
        yield running


@pytest.fixture(scope="module")
def ask_everywhere(server, root):
    """Puts a source in each place that takes one, in turn, and gives what came back."""
    listed = server.post("/mcp", json=rpc("tools/list"), headers=ACCEPT).json()["result"]["tools"]
    required = {tool["name"]: tool["inputSchema"].get("required", []) for tool in listed}
    assert sum(any(map(SOURCE.fullmatch, names)) for names in required.values()) == len(listed) - 2

    def variants(tool, source):
        usual = {
            n: str(root / "share/open.pdf") if SOURCE.fullmatch(n) else "combination" for n in required[tool]
        }
        return [usual | {name: str(source)} for name in usual if SOURCE.fullmatch(name)]

    def ask(source):
        for tool in required:
            for arguments in variants(tool, source):
                call = rpc("tools/call", {"name": tool, "arguments": arguments})
                yield tool, server.post("/mcp", json=call, headers=ACCEPT).text
        for route, tool in ROUTES.items():
            for arguments in variants(tool, source):
                yield route, server.post(f"/v1/{route}", json=arguments).text

    return ask


def assert_refused(answers, reason):
    for place, answer in answers:
        assert reason in answer and "swordfish" not in answer, place


@pytest.mark.parametrize(
    "path",
    ["share-secret/safe.pdf", "share/../share-secret/safe.pdf", "share/link.pdf", "share/door/safe.pdf"]
    + ["share/door", "share/zero.pdf", "share-secret/absent.pdf"],
)
def test_no_path_leads_out_of_the_allowed_folder(ask_everywhere, root, path):
    assert_refused(ask_everywhere(root / path), "--allow-dir")
    assert_refused(ask_everywhere(f"file://{root / path}"), "--allow-dir")


def test_a_pipe_is_not_waited_for(ask_everywhere, root):
    assert_refused(ask_everywhere(root / "share/pipe.pdf"), "not a regular file")


def test_a_folder_search_follows_no_link_out(server, root):
    answer = server.post("/v1/search", json={"source": str(root / "share"), "query": "combination"}).text
    assert "posted on the door" in answer and "link.pdf" in answer and "swordfish" not in answer


def test_a_redirect_is_checked_like_the_first_address(ask_everywhere, root):
    reached = []

    def answer(request):
        if request.path == "/safe.pdf":
            reached.append(request)
            return 200, make_pdf([SECRET]), {}
        port = request.server.server_port
        target = {
            "/host": f"http://localhost:{port}/safe.pdf",
            "/file": f"file://{root}/share-secret/safe.pdf",
        }
        return 302, b"", {"Location": target.get(request.path, "/loop")}

    with mock_server(answer) as url:
        assert_refused(ask_everywhere(f"{url}/host"), "--allow-url-host")
        assert_refused(ask_everywhere(f"{url}/file"), "Unsupported protocol")
        assert_refused(ask_everywhere(f"{url}/loop"), "redirects")
    assert not reached


def test_a_body_without_end_is_cut_off(server, ask_everywhere):
    def answer(request):
        request.send_response(200)
        if request.path == "/announced":
            request.send_header("Content-Length", str(1 << 40))
        request.end_headers()
        with contextlib.suppress(OSError):
            for _ in range(2048):
                request.wfile.write(bytes(1 << 20))

    with mock_server(answer) as url:
        assert_refused(ask_everywhere(f"{url}/announced"), "more than the limit")
        assert server.post("/v1/read", json={"source": f"{url}/endless"}).status_code == 413


def test_neither_a_cursor_nor_the_cache_opens_a_locked_file(server, root, tmp_path):
    (tmp_path / "book.pdf").write_bytes(make_book(30))
    locked = root / "share/locked.pdf"
    pikepdf.open(tmp_path / "book.pdf").save(locked, encryption=pikepdf.Encryption(user="sesame"))

    def read(**arguments):
        call = rpc("tools/call", {"name": "read_document", "arguments": {"source": str(locked), **arguments}})
        return server.post("/mcp", json=call, headers=ACCEPT).text

    cursor = re.search(r"cursor\W+([\w.-]{12,})", read(password="sesame"))[1]
    assert "was entered in the log" in read(cursor=cursor, password="sesame")
    for answer in (read(), read(cursor=cursor), read(cursor=cursor, password="barley")):
        assert "password" in answer and "was entered" not in answer

"""The nextpdf_* tools and NextPDF's commands, locally and against a Connect server."""

import hashlib
import json
from types import SimpleNamespace

import pypdfium2
import pytest
from connect_schema import nodes_of
from PIL import ImageOps
from serving import CLOSING, FARES, OPENING, ROWS, Http, Stdio, mock_server, write_report

pytest_plugins = ["serving_fixtures"]


@pytest.fixture(scope="module")
def tools(bifolio):
    with Stdio(bifolio) as running:
        yield running


def test_an_anchor_hugs_the_ink_of_its_text(tools, samples):
    blocks = tools.body("nextpdf_extract_text", pdf_path=samples.report, page_index=0)
    assert [block["text"] for block in blocks] == ["Island Ferry Report", "Winter service", OPENING, FARES]
    ink = ImageOps.invert(pypdfium2.PdfDocument(samples.report)[0].render(scale=2).to_pil().convert("L"))
    for block in blocks:
        anchor = block["citation"]
        assert anchor["content_hash"] == hashlib.sha256(block["text"].encode()).hexdigest()[:16]
        assert anchor["confidence"] == 0.9
        x, y, width, height = anchor["bbox"].values()
        box = [
            round(v)
            for v in (x * ink.width, y * ink.height, (x + width) * ink.width, (y + height) * ink.height)
        ]
        crop = ink.crop(box)
        assert crop.getbbox() == pytest.approx((0, 0, *crop.size), abs=12)
        ink.paste(0, [box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1])
    assert ink.getbbox() is None


def test_tables_cover_their_grid_once(tools, samples):
    result = tools.body("nextpdf_extract_tables", pdf_path=samples.report)
    assert list(result) == ["tables", "table_count", "pages_processed"] and result["pages_processed"] == 2
    rows = result["tables"][0]["rows"]
    assert [[cell["text"] for cell in row] for row in rows] == [*ROWS[:3], ["All routes", None]]
    assert [(cell["col"], cell["col_span"]) for cell in rows[3]] == [(0, 2), (2, 1)]
    assert rows[3][1]["bbox"]["x"] == pytest.approx(rows[0][2]["bbox"]["x"], abs=0.02)


def test_info_outline_and_search(tools, samples):
    tree = tools.body("nextpdf_get_ast", pdf_path=samples.report)
    texts = [node["text_content"] for node in nodes_of(tree["root"]) if node["text_content"]]
    assert tools.body("nextpdf_info", pdf_path=samples.report) == {
        "schema_version": "1.0",
        "source_hash": tree["source_hash"],
        "page_count": 2,
        "estimated_tokens": sum(max(1, len(text) // 4) for text in texts),
        "root_node_type": "document",
        "root_children_count": 1,
    }
    outline = tools.body("nextpdf_get_outline", pdf_path=samples.report)
    assert list(outline) == ["outline", "heading_count", "total_matches", "truncated"]
    assert [(entry["page_index"], entry["depth"]) for entry in outline["outline"]] == [(0, 1), (0, 2), (1, 2)]
    found = tools.body(
        "nextpdf_search", pdf_path=samples.report, node_type="table_cell", page_index=1, max_results=2
    )
    assert (len(found["nodes"]), found["total_matches"], found["truncated"]) == (2, 11, True)
    assert found["meta"]["pages_processed"] == 1
    assert tools.body("nextpdf_search", pdf_path=samples.report, node_type="nothing")["nodes"] == []


def test_every_cut_is_stated(tools, samples):
    blocks, rest = (
        json.loads(part["text"])
        for part in tools.call("nextpdf_extract_text", pdf_path=samples.long)["content"]
    )
    assert blocks[-1]["citation"]["page_index"] == 49 and rest["next_page_index"] == 50
    assert len(tools.call("nextpdf_extract_text", pdf_path=samples.long, page_start=50)["content"]) == 1
    for name in ["nextpdf_extract_tables", "nextpdf_get_ast"]:
        assert tools.body(name, pdf_path=samples.long, max_pages=3, page_start=2)["next_page_index"] == 5
    assert (
        "from 0 to 1"
        in tools.call("nextpdf_extract_text", pdf_path=samples.report, page_index=7)["content"][1]["text"]
    )


def test_a_result_that_is_cut_twice_goes_on_from_the_first_cut(tools, samples):
    tree = tools.body("nextpdf_get_ast", pdf_path=samples.long, max_pages=9, token_budget=300)
    assert tree["next_page_index"] == 0 and "page_start=9" not in json.dumps(tree["notices"])


def test_a_token_budget_keeps_the_start_of_the_tree(tools, samples):
    whole = [node["id"] for node in nodes_of(tools.body("nextpdf_get_ast", pdf_path=samples.report)["root"])]
    sizes = []
    for budget in [1, 1200, 3000]:
        text = tools.call("nextpdf_get_ast", pdf_path=samples.report, token_budget=budget)["content"][0][
            "text"
        ]
        tree = json.loads(text)
        kept = [node["id"] for node in nodes_of(tree["root"])]
        assert kept == whole[: len(kept)] and tree["omitted_node_count"] == len(whole) - len(kept)
        assert tree["truncated"] and (budget == 1 or len(" ".join(text.split())) < 3 * budget)
        sizes.append(len(kept))
    assert 1 == sizes[0] < sizes[1] < sizes[2]


def test_diff_ignores_reflow_and_names_the_edited_node(tools, samples, tmp_path):
    def diff(**content):
        modified = write_report(tmp_path / "modified.pdf", **content)
        result = tools.body("nextpdf_diff", original_pdf_path=samples.report, modified_pdf_path=modified)
        return [(entry["type"], entry["node_type"], entry["text_preview"]) for entry in result["diff"]]

    new = "Dogs travel free of charge on every sailing."
    assert diff(first=("<br/>" * 60 + OPENING, FARES)) == []
    assert diff(first=(OPENING,), second=(CLOSING, new)) == [
        ("removed", "paragraph", FARES),
        ("added", "paragraph", new),
    ]
    assert diff(first=(OPENING.replace("nine", "ten"), FARES)) == [("changed", "paragraph", OPENING)]
    assert diff(rows=[ROWS[0], ["North", "251", "=1+2"], *ROWS[2:]]) == [("changed", "table_cell", "250")]


def test_scans_passwords_and_failures(tools, samples):
    scanned = tools.body("nextpdf_extract_text", pdf_path=samples.scan)[0]
    assert scanned["text"] == "Island Ferry Report" and 0.7 < scanned["citation"]["confidence"] <= 0.9
    assert tools.body("nextpdf_info", pdf_path=samples.locked, password="sesame")["page_count"] == 2
    locked = tools.body("nextpdf_info", error=True, pdf_path=samples.locked)
    assert (locked["error_type"], locked["status_code"], locked["code"]) == (
        "NextPDFAPIError",
        422,
        "password",
    )
    absent = samples.folder / "absent.pdf"
    assert tools.body("nextpdf_info", error=True, pdf_path=absent) == {
        "error": f"PDF file not found: {absent}"
    }
    assert tools.body("nextpdf_info", error=True, pdf_path=samples.folder)["error"].startswith(
        "Unexpected error: "
    )


def test_commands_print_what_the_tools_return(bifolio, tools, samples):
    for command, name in [
        ("extract text", "nextpdf_extract_text"),
        ("extract tables", "nextpdf_extract_tables"),
        ("ast", "nextpdf_get_ast"),
        ("info", "nextpdf_info"),
    ]:
        printed = bifolio.run(
            "--strict", "--log-level", "ERROR", *command.split(), "-", stdin=samples.report.read_bytes()
        )
        assert printed.stdout == tools.call(name, pdf_path=samples.report)["content"][0]["text"] + "\n"
    assert "truncated" not in json.loads(bifolio.run("ast", samples.long).stdout)
    assert bifolio.run("version").stdout.startswith("bifolio ")


def test_command_formats_and_exit_codes(bifolio, samples, tmp_path):
    headings = ["extract", "text", samples.report, "--headings-only", "--page", "0", "--format"]
    assert bifolio.run(*headings, "PLAIN").stdout == "Island Ferry Report\nWinter service\n"
    first = json.loads(bifolio.run(*headings, "json").stdout)[0]["citation"]["node_id"]
    listing = f"[p0] (heading) Island Ferry Report  \n  _cite: {first} conf=90%_\n\n[p0] (heading) Winter"
    assert bifolio.run(*headings, "markdown").stdout.startswith(listing)

    out = tmp_path / "tables.csv"
    done = bifolio.run("-o", out, "extract", "tables", samples.report, "--format", "csv")
    assert (done.stdout, done.stderr) == ("", f"Written to {out}\n")
    assert (
        out.read_bytes()
        == b"# Table 1 (p1)\r\nRoute,Crossings,Change\r\nNorth,250,'=1+2\r\nSouth,162,-4\r\nAll routes,,\r\n"
    )

    for arguments in [["info", tmp_path / "absent.pdf"], ["info", "-"], ["--remote", "info", samples.report]]:
        assert bifolio.run(*arguments, status=1).stderr.startswith("Error: ")
    for arguments in [
        ["extract"],
        ["info"],
        ["ast", samples.report, "--page-start", "x"],
        [*headings, "csv"],
    ]:
        bifolio.run(*arguments, status=2)
    bifolio.run("-o", out, "read", samples.report, status=2)


def test_an_output_file_keeps_its_link_and_its_mode(bifolio, samples, tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    for command, start in [
        (["view", samples.report, "--out", link], b"\x89PNG"),
        (["-o", link, "info", samples.report], b"{"),
        (["-o", link, "version"], b"bifolio"),
    ]:
        bifolio.run(*command)
        assert private.read_bytes().startswith(start)
    assert link.is_symlink() and private.stat().st_mode & 0o777 == 0o600


def test_a_remote_bifolio_gives_the_local_answers(bifolio, tools, samples):
    pdf = {"pdf_path": samples.report}
    with (
        Http(bifolio, env={"BIFOLIO_API_KEYS": "secret"}) as server,
        Stdio(bifolio, "--base-url", server.url + "/", env={"NEXTPDF_API_KEY": "secret"}) as remote,
    ):
        for name, arguments in [
            ("nextpdf_extract_text", {"pdf_path": samples.long, "max_pages": 2, "page_start": 1}),
            ("nextpdf_extract_tables", {**pdf, "page_start": 1}),
            ("nextpdf_get_ast", {**pdf, "max_pages": 1}),
            ("nextpdf_get_ast", {**pdf, "token_budget": 900}),
            ("nextpdf_info", pdf),
            ("nextpdf_search", {**pdf, "text_query": "north"}),
            ("nextpdf_get_outline", pdf),
            ("nextpdf_diff", {"original_pdf_path": samples.report, "modified_pdf_path": samples.edited}),
        ]:
            assert remote.call(name, **arguments) == tools.call(name, **arguments), name
        assert remote.body("nextpdf_health")["status"] == "ok"
        with Stdio(bifolio, "--base-url", server.url, "--api-key", "wrong") as refused:
            assert refused.body("nextpdf_health")["status"] == "misconfigured"


@pytest.fixture
def connect():
    """A Connect server that records each request, and answers with its `reply`."""
    server = SimpleNamespace(requests=[], reply=(500, b"", {}))

    def answer(handler):
        body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        server.requests.append((handler.path, handler.headers["Authorization"], body))
        return server.reply

    with mock_server(answer) as url:
        server.env = {"NEXTPDF_BASE_URL": url, "NEXTPDF_API_KEY": "key"}
        yield server


def test_old_variables_alone_upload_nothing(bifolio, samples, connect):
    assert json.loads(bifolio.run("info", samples.report, env=connect.env).stdout)["page_count"] == 2
    with Stdio(bifolio, env=connect.env) as tools:
        assert tools.body("nextpdf_info", pdf_path=samples.report)["page_count"] == 2
        assert tools.body("nextpdf_health")["status"] == "ok"
    assert connect.requests == []


def test_a_connect_servers_answers_are_completed_and_its_errors_mapped(bifolio, samples, connect):
    with Stdio(bifolio, "--remote", env=connect.env) as tools:
        root = {"id": "n", "type": "document", "page_index": 0, "unknown": 1}
        connect.reply = (
            200,
            json.dumps({"schema_version": "1.0", "sourceHash": "h", "pageCount": 1, "root": root}).encode(),
            {},
        )
        absent = dict(
            bbox=None, text_content=None, attributes={}, children=[], pdf_object_number=None, mcid=None
        )
        assert tools.body("nextpdf_get_ast", pdf_path=samples.report)["root"] == {
            "id": "n",
            "type": "document",
            "page_index": 0,
            **absent,
        }
        path, authorization, body = connect.requests[0]
        assert (path, authorization, body.pop("pdf_data")[:6]) == ("/v1/ast/document", "Bearer key", "JVBERi")
        assert body == {"page_range_start": 0, "page_range_end": 49}
        assert (
            "invalid response"
            in tools.body("nextpdf_get_outline", error=True, pdf_path=samples.report)["error"]
        )

        for status, code, error_type in [
            (402, "license/tier-required", "NextPDFLicenseError"),
            (422, "ast/no-struct-tree", "AstNoStructTreeError"),
            (422, "other", "NextPDFAPIError"),
            (504, "ast/build-timeout", "AstBuildTimeoutError"),
            (429, "quota/exceeded", "QuotaExceededError"),
        ]:
            connect.reply = (
                status,
                json.dumps({"error_code": code, "detail": "No."}).encode(),
                {"Retry-After": 7},
            )
            expected = {
                "error": "No.",
                "error_type": error_type,
                "status_code": status,
                "code": code,
                "retry_after": 7,
            }
            assert tools.body("nextpdf_info", error=True, pdf_path=samples.report) == expected
    connect.reply = 502, b"Bad gateway", {}
    failed = bifolio.run("--remote", "info", samples.report, env=connect.env, status=1)
    assert failed.stderr == "Error: Bad gateway (HTTP 502)\n"

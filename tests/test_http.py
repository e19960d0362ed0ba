"""The HTTP server: its own routes, NextPDF Connect's, and what guards them."""

import hashlib
import io
import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest
from connect_schema import RESPONSES, nodes_of, validate
from openapi_spec_validator import OpenAPIV31SpecValidator
from PIL import Image
from serving import FARES, PATIENCE, Http, encoded, eventually, has_ended, programs_below, rpc, write_pages

pytest_plugins = ["serving_fixtures"]


@pytest.fixture(scope="module")
def server(bifolio):
    with Http(bifolio) as running:
        yield running


def connect(server, path, pdf=None, **request):
    response = server.post(path, json={**request, **({"pdf_data": encoded(pdf)} if pdf else {})})
    assert response.status_code == 200, response.text
    return validate(path, response.json())


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("format", ["markdown", "text", "html", "csv"])
def test_read_gives_what_the_command_prints_however_the_file_is_sent(bifolio, server, samples, format):
    data = samples.report.read_bytes()
    printed = bifolio.read("-", "--format", format, stdin=data)
    for response in [
        server.post("/v1/read", params={"format": format}, content=data),
        server.post("/v1/read", data={"format": format}, files={"source": ("a.pdf", data)}),
        server.post("/v1/read", json={"format": format, "source": encoded(samples.report)}),
    ]:
        assert re.sub("<title>.*</title>", "", response.text) == re.sub("<title>.*</title>", "", printed)
        assert response.headers["content-type"].startswith("text/")


def test_read_says_what_is_missing_and_streams_progress(server, samples, tmp_path):
    response = server.post("/v1/read?format=text&ocr=off", content=samples.scan.read_bytes())
    assert json.loads(response.headers["bifolio-notices"])[0]["kind"] == "unread"
    data = write_pages(tmp_path / "new.pdf", 21).read_bytes()
    stream = server.post("/v1/read", content=data, headers={"Accept": "text/event-stream"}).text
    events = re.findall(r"event: (\w+)\ndata: (.*)\n\n", stream)
    assert [events[0][0], events[-1][0]] == ["progress", "result"]
    assert "Entry 251 " in json.loads(events[-1][1])["text"]


def test_the_other_native_routes(server, samples):
    source = {"source": ("report.pdf", samples.report.read_bytes())}
    assert "residents" in server.post("/v1/search", data={"query": "pier"}, files=source).text
    assert server.post("/v1/verify", data={"quote": FARES}, files=source).text.startswith("EXACT")
    assert Image.open(io.BytesIO(server.post("/v1/view", files=source).content)).height > 1000
    same_names = {"original": source["source"], "modified": ("report.pdf", samples.edited.read_bytes())}
    assert "398" in server.post("/v1/compare", files=same_names).text


def test_a_file_is_kept_only_on_request_and_can_then_be_named(server, samples):
    data = samples.report.read_bytes()
    assert "bifolio-kept" not in server.post("/v1/read", content=data).headers
    first = server.post("/v1/read", content=data, headers={"Bifolio-Keep": "true"})
    kept = first.headers["bifolio-kept"]
    assert server.post("/v1/read", params={"source": kept}).text == first.text
    assert server.post("/v1/verify", json={"source": kept, "quote": FARES}).text.startswith("EXACT")
    assert refusal(server.post("/v1/view", json={"source": kept + "0"})) == (404, "not_found")


def test_arguments_of_the_wrong_type_are_not_read_as_a_document(server):
    as_curl = {"Content-Type": "application/x-www-form-urlencoded"}
    for body in ["source=report.pdf", '{"source": "report.pdf"}']:
        assert refusal(server.post("/v1/read", content=body, headers=as_curl)) == (400, "bad_argument")
    assert "A note" in server.post("/v1/read", content="A note", headers=as_curl).text


def test_every_connect_response_fits_the_schema(server, samples):
    for pdf in [samples.report, samples.scan]:
        document = connect(server, "/v1/ast/document", pdf)
        assert document["sourceHash"] == hashlib.sha256(pdf.read_bytes()).hexdigest()
        section = document["root"]["children"][0]
        assert connect(server, "/v1/ast/node", pdf, node_id=section["id"])["node"] == section
        assert (
            connect(server, "/v1/ast/extract-cited-text", pdf)["blocks"][0]["text"] == "Island Ferry Report"
        )
        assert connect(server, "/v1/ast/search", pdf, text_query="FERRY", max_results=1)["truncated"]
    tables = "/v1/tools/extract_cited_tables"
    counts = [
        connect(server, tables, samples.report, page_range=r)["table_count"]
        for r in [{"end": 0}, {"start": 1}]
    ]
    assert counts == [0, 1]
    pair = {"original_pdf_data": encoded(samples.report), "modified_pdf_data": encoded(samples.edited)}
    assert connect(server, "/v1/tools/get_ast_diff", **pair)["_meta"]["pages_processed"] == 4


def test_ids_do_not_depend_on_the_range(server, samples):
    def second_page(**request):
        nodes = list(nodes_of(connect(server, "/v1/ast/document", samples.report, **request)["root"]))
        assert len({node["id"] for node in nodes}) == len(nodes)
        return [(node["id"], node["text_content"], node["bbox"]) for node in nodes if node["page_index"] == 1]

    assert second_page(page_range_start=1, page_range_end=99) == second_page() != []


def test_bad_requests_name_their_cause(server, samples):
    pdf = encoded(samples.report)
    for body, expected in [
        ({}, (400, "bad_argument")),
        ({"pdf_data": "not base64!"}, (400, "bad_argument")),
        ({"pdf_data": pdf, "page_range_start": 2, "page_range_end": 1}, (400, "bad_argument")),
        ({"pdf_data": "bm90IGEgcGRm"}, (422, "unsupported")),
        ({"pdf_data": pdf[:40]}, (422, "damaged")),
        ({"pdf_data": encoded(samples.locked)}, (422, "password")),
        ([], (400, "bad_argument")),
    ]:
        assert refusal(server.post("/v1/ast/document", json=body)) == expected, body
    assert refusal(server.post("/v1/ast/node", json={"pdf_data": pdf, "node_id": "x"})) == (404, "not_found")
    assert refusal(server.post("/v1/ast/node", files={"pdf_data": b"x"})) == (400, "bad_argument")
    assert refusal(server.post("/v1/read")) == (400, "bad_argument")
    assert refusal(server.get("/mcp")) == (405, "method_not_allowed")
    assert refusal(server.post("/" + "a" * 5000, content=b"x")) == (404, "not_found")


def test_the_defaults_reach_no_file_or_private_address_and_keep_nothing(bifolio, samples, held, tmp_path):
    with Http(bifolio, env={"XDG_CACHE_HOME": str(tmp_path)}) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert "--allow-dir" in server.post("/v1/read", json={"source": str(samples.report)}).text
        assert "--allow-url-host" in server.post("/v1/read", json={"source": held.url}).text
        assert FARES in server.post("/v1/read", content=samples.report.read_bytes()).text
    assert not held.begun.is_set() and not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_host_and_origin(bifolio):
    names = {
        "MCP_ALLOWED_HOSTS": "docs.example:*, exact.example:81",
        "MCP_ALLOWED_ORIGINS": "https://app.example",
    }
    with Http(bifolio, env=names) as server:
        for headers, status in [
            ({"Host": "docs.example:8443"}, 200),
            ({"Host": "docs.example", "Origin": "https://docs.example"}, 200),
            ({"Host": "exact.example:81"}, 200),
            ({"Host": "exact.example:82"}, 421),
            ({"Host": "localhost.other.example"}, 421),
            ({"Origin": "https://app.example"}, 200),
            ({"Origin": "http://localhost:80.other.example"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            response = server.post("/mcp", json=rpc("ping"), headers=headers)
            assert response.status_code == status, headers
            assert ("access-control-allow-origin" in response.headers) == ("app.example" in str(headers))
        assert server.get("/readyz", headers={"Host": "pod.example"}).json()["status"] == "ok"


def test_keys_quotas_metrics_and_the_log(bifolio, samples):
    with Http(bifolio, env={"BIFOLIO_API_KEYS": "plain-secret, ada:ada-secret:2/hour"}) as server:
        ada, plain = ({"Authorization": f"Bearer {key}-secret"} for key in ["ada", "plain"])
        for headers in [{}, {"Authorization": "Bearer ada"}, {"Authorization": "ada-secret"}]:
            for response in [server.post("/mcp", headers=headers), server.get("/metrics", headers=headers)]:
                assert refusal(response) == (401, "unauthorized") and response.headers["www-authenticate"]
        assert [server.get(path).status_code for path in ["/healthz", "/", "/openapi.json"]] == [200] * 3

        call = rpc("tools/call", {"name": "nextpdf_health"})
        assert server.post("/mcp", json=call, headers=ada).status_code == 200
        assert (
            FARES
            in server.post("/v1/read?password=sesame", content=samples.locked.read_bytes(), headers=ada).text
        )
        for response in [
            server.post("/mcp", json=call, headers=ada),
            server.post("/v1/ast/node", headers=ada),
        ]:
            assert refusal(response) == (429, "quota/exceeded")
            assert 3000 < int(response.headers["retry-after"]) <= 3600
        assert server.post("/mcp", json=rpc("tools/list"), headers=ada).status_code == 200
        assert server.post("/mcp", json=call, headers=plain).status_code == 200

        metrics = server.get("/metrics", headers=plain).text
        assert 'bifolio_requests_total{route="/mcp",status="401"} 3\n' in metrics
        assert 'bifolio_tool_calls_total{tool="nextpdf_health",outcome="ok"} 2\n' in metrics
        server.await_log("key=key1 method=GET route=/metrics status=200")
        assert "key=ada method=POST route=/v1/read status=200" in server.log
        assert server.log.count(" route=") == 16 and not re.search("secret|sesame|Fares", server.log)


@pytest.mark.parametrize(
    "env, complaint",
    [
        ({"MCP_TRANSPORT": "Streamable-HTTP", "MCP_HOST": "0.0.0.0"}, "--no-auth"),
        ({"MCP_TRANSPORT": "http", "MCP_HOST": "0.0.0.0", "BIFOLIO_API_KEYS": " , "}, "--no-auth"),
        ({"MCP_TRANSPORT": "htttp"}, "MCP_TRANSPORT"),
        ({"MCP_TRANSPORT": "http", "MCP_PORT": "80a"}, "MCP_PORT"),
        ({"MCP_TRANSPORT": "http", "BIFOLIO_API_KEYS": "secret:5/mn"}, "entry 1 of BIFOLIO_API_KEYS"),
        ({"OCR_VERSION": "PP-OCRv55"}, "OCR_VERSION"),
    ],
)
def test_a_bad_configuration_stops_the_start(bifolio, env, complaint):
    errors = bifolio.run("serve", env=env, status=2).stderr
    assert complaint in errors and "secret" not in errors


def test_a_port_in_use_is_an_error(bifolio, server):
    env = {"MCP_TRANSPORT": "http", "MCP_PORT": server.url.rsplit(":", 1)[1]}
    assert "cannot listen" in bifolio.run("serve", env=env, status=1).stderr


def test_the_deadline_and_heuristics_off(bifolio, samples, tmp_path):
    with Http(bifolio, "--timeout", "0.001") as server:
        body = {"pdf_data": encoded(write_pages(tmp_path / "large.pdf", 300))}
        assert refusal(server.post("/v1/ast/document", json=body)) == (504, "ast/build-timeout")
    with Http(bifolio, "--no-heuristics") as server:
        response = server.post("/v1/ast/document", json={"pdf_data": encoded(samples.report)})
        assert refusal(response) == (422, "ast/no-struct-tree")
        assert {"name": "heuristics", "tier": "core", "enabled": False} in server.get(
            "/api/v1/capabilities"
        ).json()["capabilities"]


def test_a_full_queue_refuses_and_shutdown_lets_work_finish(bifolio, held):
    with (
        Http(bifolio, "--max-requests", "1", "--allow-url-host", "127.0.0.1") as server,
        ThreadPoolExecutor() as pool,
    ):
        slow = pool.submit(server.post, "/v1/read", json={"source": held.url})
        assert held.begun.wait(PATIENCE)
        busy = server.post("/v1/read", content=b"x" * 5_000_000)
        assert refusal(busy) == (503, "busy") and busy.headers["retry-after"] == "1"
        assert server.post("/mcp", json=rpc("ping")).status_code == server.get("/readyz").status_code == 200

        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: server.get("/readyz").status_code == 503)
        assert server.get("/healthz").status_code == 200
        held.release.set()
        assert FARES in slow.result().text and server.process.wait(PATIENCE) == 0


def test_requests_that_wait_for_ocr_leave_places_for_text(bifolio, samples, held, tmp_path):
    # OCR waits for its models, whose download is held.
    env = dict.fromkeys(["BIFOLIO_MODELS", "HF_HUB_OFFLINE"], "")
    env |= dict.fromkeys(["XDG_CACHE_HOME", "HF_HUB_CACHE"], str(tmp_path)) | {"HF_ENDPOINT": held.url}
    with ThreadPoolExecutor(4) as pool, Http(bifolio, "--max-requests", "4", env=env) as server:
        scans = [pool.submit(server.post, "/v1/read", content=samples.scan.read_bytes()) for _ in range(4)]
        busy = next(as_completed(scans, PATIENCE)).result()
        assert refusal(busy) == (503, "busy") and busy.headers["retry-after"] == "1"
        server.await_log("status=503")
        assert FARES in server.post("/v1/read", content=samples.report.read_bytes()).text
        assert sum(scan.done() for scan in scans) == 1


def test_conversions_are_slow_work_and_hold_up_no_other_office_file(bifolio, tmp_path):
    (tmp_path / "soffice").write_text(f"#!/bin/sh\nexec sleep {PATIENCE}\n")
    (tmp_path / "soffice").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with ThreadPoolExecutor(4) as pool, Http(bifolio, "--max-requests", "4", "-j", "1", env=env) as server:
        old = [pool.submit(server.post, "/v1/read", content=r"{\rtf1 Old\par}") for _ in range(4)]
        assert refusal(next(as_completed(old, PATIENCE)).result()) == (503, "busy")
        server.await_log("status=503")
        assert "| 1 | 2 |" in server.post("/v1/read", content="a,b\n1,2\n3,4\n").text
        assert sum(request.done() for request in old) == 1


@pytest.mark.parametrize("accept", ["*/*", "text/event-stream"])
def test_a_client_that_leaves_in_mid_reply_gives_up_its_place(bifolio, accept):
    body = b"A line that is one of very many.\n\n" * 300_000  # Its reply is more than sockets hold.
    head = f"POST /v1/read HTTP/1.1\r\nHost: localhost\r\nAccept: {accept}\r\nContent-Length: {len(body)}\r\n\r\n"
    with Http(bifolio, "--max-requests", "1") as server:
        with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), PATIENCE) as client:
            client.sendall(head.encode() + body)
            assert b"one of very many" in client.makefile("rb").read(2000)
        server.await_log("route=/v1/read status=200")
        assert "A note" in server.post("/v1/read", content="A note").text


def test_sigterm_under_load_gives_whole_answers_and_leaves_nothing_behind(bifolio, samples, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    env = {"XDG_CACHE_HOME": str(tmp_path), "TMPDIR": str(temporary)}
    files = {samples.long: "Entry 719 ", samples.scan: "nine days", samples.report: FARES}
    answered = set()

    def keep_asking(path):
        while True:
            try:
                # New bytes each time, so that the cache spares no work.
                response = server.post(
                    "/v1/read", content=path.read_bytes() + b"%" + os.urandom(8).hex().encode()
                )
            except httpx.TransportError as error:
                assert "complete message body" not in str(error)
                return
            if response.status_code != 200:
                assert refusal(response) == (503, "busy")
                return
            assert files[path] in response.text
            answered.add(path)

    with ThreadPoolExecutor(6) as pool, Http(bifolio, "--disk-cache", env=env) as server:
        clients = [pool.submit(keep_asking, path) for path in [*files, *files]]
        eventually(lambda: answered == set(files))
        workers = eventually(lambda: programs_below(server.process))
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    for client in clients:
        client.result()
    assert all(map(has_ended, workers))
    assert not list(tmp_path.rglob("*.part")) and not list(temporary.iterdir())


def test_eight_clients_get_the_answers_of_one(bifolio, samples):
    with Http(bifolio, "--no-cache") as server, ThreadPoolExecutor(8) as pool:

        def answer(path):
            return connect(server, "/v1/ast/document", path)

        files = [samples.report, samples.scan, samples.long, samples.image]
        assert list(pool.map(answer, files * 4)) == [answer(path) for path in files] * 4


def test_the_openapi_file_is_valid_and_describes_every_route(bifolio, server):
    with Http(bifolio, env={"BIFOLIO_API_KEYS": "secret"}) as keyed:
        files = [each.get("/openapi.json").json() for each in [server, keyed]]
    for served in files:
        OpenAPIV31SpecValidator(served).validate()
        assert {*RESPONSES, "/v1/read", "/mcp", "/healthz", "/metrics"} < set(served["paths"])
        assert "image/png" in served["paths"]["/v1/view"]["post"]["responses"]["200"]["content"]
    assert ["security" in served["paths"]["/mcp"]["post"] for served in files] == [False, True]

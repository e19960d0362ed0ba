"""The protocol, through the official clients and on the wire."""

import asyncio
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from serving import FARES, MODERN, PATIENCE, Http, Stdio, encoded, has_ended, programs_below, rpc, write_pages

from mcp import Client, StdioServerParameters

pytest_plugins = ["serving_fixtures"]


@pytest.fixture(scope="module")
def server(bifolio, samples):
    with Http(bifolio, "--allow-dir", samples.folder, "--allow-url-host", "127.0.0.1") as running:
        yield running


@pytest.fixture(scope="module")
def calls(samples):
    """For every tool, its arguments and something that its answer says."""
    report, edited = str(samples.report), str(samples.edited)
    pdf = {"pdf_path": report}
    return {
        "read_document": ({"source": report}, FARES),
        "search_documents": ({"source": report, "query": "pier"}, "residents"),
        "verify_quote": ({"source": report, "quote": FARES}, "EXACT"),
        "compare_documents": ({"original": report, "modified": edited}, "398"),
        "view_page": ({"source": report, "at": "p2"}, "pixels"),
        "recognize_text": ({"image": str(samples.image)}, "Island Ferry Report"),
        "recognize_layout": ({"image": report, "output": "text"}, "<table>"),
        "list_supported_languages": ({}, "korean"),
        "nextpdf_extract_text": (pdf, FARES),
        "nextpdf_extract_tables": (pdf, "Crossings"),
        "nextpdf_get_ast": (pdf, "table_cell"),
        "nextpdf_info": (pdf, '"page_count": 2'),
        "nextpdf_search": ({**pdf, "text_query": "PIER"}, FARES),
        "nextpdf_get_outline": (pdf, "Traffic by route"),
        "nextpdf_diff": (
            {"original_pdf_path": report, "modified_pdf_path": edited},
            '"changed_node_count": 1',
        ),
        "nextpdf_health": ({}, '"ok"'),
    }


def check_results(results, calls):
    assert list(results) == list(calls)
    for name, result in results.items():
        assert not result["isError"], result
        assert calls[name][1] in result["content"][0]["text"], name
    assert results["view_page"]["content"][1]["mimeType"].startswith("image/")


def with_client(bifolio, server, transport, mode, work):
    async def run():
        spawned = StdioServerParameters(command=bifolio.path, args=["serve"], env=bifolio.env)
        async with Client(spawned if transport == "stdio" else server.url + "/mcp", mode=mode) as client:
            return await work(client)

    return asyncio.run(run())


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_python_client_calls_every_tool_and_hears_progress(bifolio, server, calls, samples, transport, mode):
    fresh = write_pages(samples.folder / f"{transport}-{mode}.pdf", 10 + len(transport) + 2 * len(mode))
    steps = []

    async def on_progress(progress, total, message):
        steps.append((progress, total))

    async def work(client):
        assert client.protocol_version == ("2025-11-25" if mode == "legacy" else "2026-07-28")
        await client.call_tool("nextpdf_info", {"pdf_path": str(fresh)}, progress_callback=on_progress)
        names = [tool.name for tool in (await client.list_tools()).tools]
        return {n: (await client.call_tool(n, calls[n][0])).model_dump(by_alias=True) for n in names}

    check_results(with_client(bifolio, server, transport, mode, work), calls)
    assert steps == sorted(set(steps)) and steps[-1][0] == steps[-1][1]


def test_python_client_takes_a_large_result_over_http_though_it_wants_progress(bifolio, server, samples):
    arguments = {"image": str(write_pages(samples.folder / "large.pdf", 400))}

    async def on_progress(*_):
        pass

    async def work(client):
        return await client.call_tool("recognize_text", arguments, progress_callback=on_progress)

    for mode in ["auto", "legacy"]:  # The second is answered from the cache, without any progress.
        result = with_client(bifolio, server, "http", mode, work)
        assert result.structured_content["count"] == 4800 and len(result.content[0].text) > 700_000


def test_typescript_clients_call_every_tool(bifolio, server, calls, node):
    arguments = json.dumps({name: given for name, (given, _) in calls.items()})
    runs = json.loads(node("call_tools.js", bifolio.path, server.url + "/mcp", arguments, env=bifolio.env))
    assert len(runs) == 6
    for run in runs.values():
        check_results(run["results"], calls)
        assert run["failure"]["isError"] and "structuredContent" not in run["failure"]


@pytest.mark.parametrize(
    "version, scenario",
    [("2025-11-25", name) for name in ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"]]
    + [
        ("2026-07-28", name)
        for name in [
            "tools-list",
            "dns-rebinding-protection",
            "server-sse-multiple-streams",
            "http-header-validation",
            "server-stateless",
            "caching",
        ]
    ],
)
def test_conformance(server, node, version, scenario):
    options = ["--url", server.url + "/mcp", "--scenario", scenario, "--spec-version", version]
    report = node(
        "node_modules/.bin/conformance", "server", *options, "--expected-failures", "expected-failures.yml"
    )
    assert "Passed: " in report and "Passed: 0/" not in report


def test_tools_list_is_small_and_can_be_narrowed(bifolio):
    def listed(*options):
        with Stdio(bifolio, *options) as stdio:
            return stdio.ask(rpc("tools/list"))["result"]["tools"]

    assert len(json.dumps(listed())) < 12_000
    assert all(tool["annotations"]["readOnlyHint"] for tool in listed())
    assert [len(listed("--tools", family)) for family in ["native", "ocr", "nextpdf", "ocr,native"]] == [
        5,
        3,
        8,
        8,
    ]


def test_malformed_messages_get_errors_and_the_server_goes_on(bifolio):
    unsupported = {**MODERN, "io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    with Stdio(bifolio) as stdio:
        for message, code in [
            ("{", -32700),
            ("[" * 100_000 + "]" * 100_000, -32700),
            ("[]", -32600),
            ("7", -32600),
            ({**rpc("ping"), "id": None}, -32600),
            ({**rpc("tools/call"), "params": [1]}, -32602),
            (rpc("resources/list"), -32601),
            (rpc("ping", {"_meta": MODERN}), -32601),
            (rpc("tools/list", {"_meta": unsupported}), -32022),
            (rpc("tools/list", {"cursor": "x"}), -32602),
            (rpc("tools/call", {"name": "nothing"}), -32602),
            (rpc("tools/call", {"name": "nextpdf_health", "arguments": []}), -32602),
        ]:
            assert stdio.ask(message)["error"]["code"] == code, message
        batch = [
            rpc("ping", id="a"),
            rpc("notifications/initialized", id=None),
            rpc("tools/call", {"name": "nextpdf_health"}),
        ]
        assert [answer["id"] for answer in stdio.ask(batch)] == ["a", 1]
        for asked, agreed in [("2024-11-05", "2024-11-05"), ("2026-07-28", "2025-11-25")]:
            assert (
                stdio.ask(rpc("initialize", {"protocolVersion": asked}))["result"]["protocolVersion"]
                == agreed
            )


def test_bad_arguments_name_the_remedy(bifolio, samples):
    with Stdio(bifolio) as stdio:
        for arguments, complaint in [
            ({}, "source is required"),
            (
                {"source": samples.report, "pages": 2},
                'unknown argument "pages"; the arguments are: source, at',
            ),
            ({"source": samples.report, "format": "pdf"}, "format must be one of markdown"),
            ({"source": samples.report, "max_tokens": 1.5}, "max_tokens must be an integer"),
            ({"source": "-"}, "standard input"),
        ]:
            result = stdio.call("read_document", **arguments)
            assert result["isError"] and complaint in result["content"][0]["text"]


def test_stdio_keeps_answering_during_a_call_and_cancels_it(bifolio, samples, held):
    with Stdio(bifolio, "--allow-url-host", "127.0.0.1") as stdio:
        stdio.send(rpc("tools/call", {"name": "read_document", "arguments": {"source": held.url}}, id="slow"))
        assert held.begun.wait(PATIENCE)
        assert stdio.body("nextpdf_info", pdf_path=samples.report)["page_count"] == 2
        stdio.send(rpc("notifications/cancelled", {"requestId": "slow"}, id=None))
        assert held.dropped.wait(PATIENCE)
        stdio.process.stdin.close()
        assert stdio.process.wait(PATIENCE) == 0 and stdio.lines.get() == ""


def test_the_end_of_input_ends_a_call_that_would_go_on(bifolio, held):
    call = rpc("tools/call", {"name": "read_document", "arguments": {"source": held.url}}, id=2)
    lines = f"{json.dumps(rpc('ping'))}\r\n\n{json.dumps(call)}".encode()
    done = bifolio.run("serve", "--allow-url-host", "127.0.0.1", stdin=lines)
    assert json.loads(done.stdout) == {"jsonrpc": "2.0", "id": 1, "result": {}}


def test_a_stdio_client_that_leaves_in_mid_reply_ends_the_server_and_its_workers(bifolio, samples):
    call = rpc("tools/call", {"name": "recognize_text", "arguments": {"image": str(samples.long)}})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([bifolio.path, "serve", "--no-cache"], env=bifolio.env, **pipes) as server:
        server.stdin.write(json.dumps(call).encode() + b"\n")
        assert server.stdout.read(10) == b'{"jsonrpc"'  # The rest is more than a pipe holds.
        workers = programs_below(server)
        server.stdout.close()
        server.stdin.close()
        assert server.wait(PATIENCE) == 0
    assert workers and all(map(has_ended, workers))


def test_stdio_fetches_no_private_address_unasked(bifolio, held):
    with Stdio(bifolio) as stdio:
        assert "--allow-url-host" in stdio.call("read_document", source=held.url)["content"][0]["text"]
    assert not held.begun.is_set()


def test_a_modern_client_cancels_by_hanging_up(server, held):
    call = rpc(
        "tools/call",
        {"name": "read_document", "arguments": {"source": held.url}, "_meta": {**MODERN, "progressToken": 1}},
    )
    headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "read_document"}
    with server.client.stream(
        "POST", "/mcp", json=call, headers={**headers, "Accept": "text/event-stream"}
    ) as response:
        assert response.headers["content-type"] == "text/event-stream" and held.begun.wait(PATIENCE)
    assert held.dropped.wait(PATIENCE)


def test_a_legacy_cancellation_reaches_only_its_own_session(server, held):
    def session():
        return {"Mcp-Session-Id": server.post("/mcp", json=rpc("initialize")).headers["mcp-session-id"]}

    mine, other = session(), session()
    call = rpc("tools/call", {"name": "read_document", "arguments": {"source": held.url}})
    cancel = rpc("notifications/cancelled", {"requestId": 1}, id=None)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(httpx.post, server.url + "/mcp", json=call, headers=mine, timeout=PATIENCE)
        assert held.begun.wait(PATIENCE)
        assert server.post("/mcp", json=cancel, headers=other).status_code == 202
        assert not held.dropped.wait(1.5)
        server.post("/mcp", json=cancel, headers=mine)
        assert held.dropped.wait(PATIENCE) and answer.result().text == ""


def test_a_cursor_from_one_server_works_on_another(bifolio, server, samples):
    def read(replica, **arguments):
        call = {
            "name": "read_document",
            "arguments": {"source": encoded(samples.long), "max_tokens": 1000, **arguments},
        }
        return replica.post("/mcp", json=rpc("tools/call", call)).json()["result"]["content"][0]["text"]

    first = read(server)
    cursor = first.rsplit("cursor", 1)[1].split('"')[1]
    with Http(bifolio) as replica:
        second = read(replica, cursor=cursor)
    assert second == read(server, cursor=cursor)
    assert "Entry 0 " in first and "Entry 0 " not in second and "calm crossing" in second

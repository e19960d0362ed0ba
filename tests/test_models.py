"""Fetching models from a local server that speaks the hub's protocol, and what goes wrong with them."""

import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from pictures import LINES, page, saved, texts
from serving import mock_server

NAME = "PP-OCRv6_tiny_det"
REVISION = "2ba1506c0380b8f0b03dd142459aac66d4421f6c"


def original(name=NAME, file="inference.onnx"):
    return Path(os.environ["BIFOLIO_MODELS"], name, file)


class Hub:
    """The hub redirects to a storage host, whose answers to requests for a network follow `faults`."""

    def __init__(self, bifolio, home, servers):
        self.hub_tokens, self.storage_tokens, self.starts, self.faults = [], [], [], []
        self.storage = servers.enter_context(mock_server(self.send_network))
        self.bifolio, self.home = bifolio, home
        self.network = home / "bifolio/models" / NAME / "inference.onnx"
        self.env = dict.fromkeys(["BIFOLIO_MODELS", "HF_HUB_OFFLINE", "HF_HOME", "HF_HUB_CACHE", "HF_TOKEN"])
        self.env |= {
            "XDG_CACHE_HOME": home,
            "HF_ENDPOINT": servers.enter_context(mock_server(self.resolve)) + "/mirror/",
        }

    def resolve(self, request):
        match = re.fullmatch(r"/mirror/PaddlePaddle/(.+)_onnx/resolve/[0-9a-f]{40}/(.+)", request.path)
        if not match:
            return 200, original(*request.path.split("/")[2:]).read_bytes(), {}
        self.hub_tokens.append(request.headers["Authorization"])
        host = self.storage if match[2].endswith("onnx") else ""
        return 302, b"", {"Location": f"{host}/blobs/{match[1]}/{match[2]}"}

    def send_network(self, request):
        body = original(*request.path.split("/")[2:]).read_bytes()
        start = int(re.sub(r"\D", "", request.headers.get("Range", "0")))
        self.starts.append(start)
        self.storage_tokens.append(request.headers["Authorization"])
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, int):
            return fault, b"", {"X-Error-Code": "GatedRepo"}
        if fault == "slow":
            time.sleep(0.5)
        if fault == "corrupt":
            body = body[::-1]
        if start == 0 or fault == "no-ranges":
            return 200, body[:100_000] if fault == "cut" else body, {"Content-Length": len(body)}
        return 206, body[start:], {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}

    def pull(self, *faults, status=0, **env):
        self.faults += faults
        return self.bifolio.run("models", "pull", NAME, env=self.env | env, status=status)

    def state(self):
        return re.search(rf"{NAME} +\S+ +(\w+)", self.bifolio.run("models", "list", env=self.env).stdout)[1]


@pytest.fixture
def hub(bifolio, tmp_path):
    with ExitStack() as servers:
        yield Hub(bifolio, tmp_path, servers)


@pytest.fixture
def scan(tmp_path):
    return saved(page(), tmp_path / "scan.png")


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        ([], [0]),
        (["cut"], [0, 100_000]),
        (["cut", "no-ranges"], [0, 100_000]),
        (["cut", "corrupt"], [0, 100_000, 0]),
        ([503, 429], [0, 0, 0]),
    ],
)
def test_a_download_survives(hub, faults, starts):
    assert hub.pull(*faults).stdout == f"{hub.network.parent}\n"
    assert hub.starts == starts
    assert hub.network.read_bytes() == original().read_bytes()


@pytest.mark.parametrize(("fault", "cause"), [("corrupt", "SHA-256"), (403, "HTTP 403 (GatedRepo)")])
def test_a_failure_names_its_cause_and_both_remedies(hub, fault, cause):
    message = hub.pull(fault, status=1).stderr
    assert all(part in message for part in (cause, f"bifolio models pull {NAME}", "BIFOLIO_MODELS"))
    assert not hub.network.exists()


def test_a_later_run_resumes(hub):
    hub.pull("cut", 404, status=1)
    hub.pull()
    assert hub.starts == [0, 100_000, 100_000]


def test_two_processes_download_once(hub):
    hub.faults.append("slow")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: hub.pull(), range(3)))
    assert hub.starts == [0]


def test_the_token_stays_with_the_hub(hub):
    hub.pull(HF_TOKEN="secret")
    assert (hub.hub_tokens, hub.storage_tokens) == (["Bearer secret"] * 2, [None])


def test_offline_only_the_hub_clients_cache_is_used(hub):
    assert "HF_HUB_OFFLINE" in hub.pull(HF_HUB_OFFLINE="yes", status=1).stderr
    snapshot = hub.home / f"huggingface/hub/models--PaddlePaddle--{NAME}_onnx/snapshots/{REVISION}"
    shutil.copytree(original().parent, snapshot)
    hub.pull(HF_HUB_OFFLINE="yes")
    assert (hub.state(), hub.hub_tokens) == ("installed", [])


def test_a_damaged_download_is_listed_and_fetched_again(hub):
    assert hub.state() == "missing"
    hub.pull()
    hub.network.write_bytes(b"rubbish")
    assert hub.state() == "differs"
    hub.pull()
    assert hub.state() == "installed"


def test_reading_fetches_what_it_needs_and_survives_a_damaged_compiled_model(bifolio, hub, scan):
    assert texts(bifolio.tree("--no-cache", scan, env=hub.env)) == LINES
    compiled = [path for path in hub.home.glob("bifolio/*/PP-OCR*/*") if path.parent.parent.name != "models"]
    assert len(compiled) == 2
    for path in compiled:
        os.truncate(path, path.stat().st_size // 2)
    assert texts(bifolio.tree("--no-cache", scan, env=hub.env)) == LINES
    assert hub.starts == [0, 0]


@pytest.mark.parametrize("engine", ["openvino", "onnxruntime"])
@pytest.mark.parametrize("file", ["inference.onnx", "inference.yml"])
def test_a_damaged_supplied_model_is_named(bifolio, tmp_path, scan, engine, file):
    models, name = tmp_path / "models", "PP-OCRv6_tiny_rec"
    for each in (NAME, name):
        shutil.copytree(original(each).parent, models / each)
    os.truncate(models / name / file, 30_000)
    env = {"BIFOLIO_MODELS": models, "OCR_ENGINE": engine, "OCR_DET_MODEL": NAME, "OCR_REC_MODEL": name}
    message = bifolio.run("read", scan, env=env, status=1).stderr
    assert "is damaged" in message
    assert f"bifolio models pull {name}" in message


def test_a_supplied_folder_is_never_added_to_by_reading(bifolio, hub, scan):
    env = hub.env | {"BIFOLIO_MODELS": original().parent.parent}
    message = bifolio.run("read", "--model", "server", scan, env=env, status=1).stderr
    assert "PP-OCRv6_medium" in message
    assert hub.hub_tokens == []

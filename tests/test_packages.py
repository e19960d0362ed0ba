"""The packages, used as a stranger would: unpacked elsewhere, with an empty environment, and not as root."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import docx
import pytest
from conftest import ROOT

NOBODY = 65534
INITIALIZE = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "t", "version": "1"},
}


@pytest.fixture(scope="module")
def home():
    """A folder that any user can use, with documents and the OCR models in it."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        shutil.copytree(ROOT / "examples", home, dirs_exist_ok=True)
        shutil.copytree(os.environ["BIFOLIO_MODELS"], home / "models")
        letter = docx.Document()
        letter.add_heading("Notice to mariners", 1)
        letter.save(home / "letter.docx")
        home.chmod(0o777)
        yield home


@pytest.fixture(scope="module")
def packages(home):
    done = subprocess.run(
        [ROOT / "dev", "package", "--into", home], check=True, stdout=subprocess.PIPE, text=True
    )
    return {Path(line).suffix: Path(line) for line in done.stdout.splitlines()}


@pytest.fixture(scope="module")
def unpacked(home, packages):
    with tarfile.open(packages[".gz"]) as archive:
        archive.extractall(home / "tarball", filter="data")
    return next((home / "tarball").iterdir())


@pytest.fixture(scope="module")
def site(home, packages):
    install = [
        "uv",
        "pip",
        "install",
        "--quiet",
        "--no-cache",
        "--python",
        sys.executable,
        "--target",
        home / "site",
    ]
    subprocess.run([*install, packages[".whl"]], check=True)
    return home / "site"


def as_stranger(home, *command, stdin="", **env):
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    env = {"BIFOLIO_MODELS": str(home / "models"), "TMPDIR": str(home), **env}
    done = subprocess.run(command, cwd=home, env=env, input=stdin, capture_output=True, text=True, **user)
    assert done.returncode == 0, done.stderr
    return done.stdout


def in_python(home, site, *arguments, **env):
    env = {**os.environ, **env, "PYTHONPATH": str(site), "XDG_CACHE_HOME": str(home / "cache")}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=home, env=env, capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def test_the_tarball_reads_and_serves(home, unpacked):
    program = unpacked / "bin/bifolio"
    text = as_stranger(home, program, "read", "report.pdf", "letter.docx", "scan.jpg")
    assert "## 2 The fleet" in text and "# Notice to mariners" in text and "91.55" in text
    assert "91.55" in as_stranger(home, program, "read", "scan.jpg", OCR_ENGINE="onnxruntime")
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": INITIALIZE})
    server = json.loads(as_stranger(home, program, "serve", stdin=request + "\n"))["result"]["serverInfo"]
    assert server["version"] == (ROOT / "VERSION").read_text().strip()


def test_the_tarball_loads_nothing_from_the_checkout(unpacked):
    listing = subprocess.run(
        ["ldd", *unpacked.glob("bin/*"), *unpacked.glob("lib/*")], capture_output=True, text=True
    )
    assert "libpdfium" in listing.stdout
    assert os.environ["BIFOLIO_DEPS"] not in listing.stdout and "not found" not in listing.stdout
    assert {"openvino", "pypdfium2", "libheif", "libcurl"} <= {
        p.name for p in (unpacked / "licenses").iterdir()
    }


def test_the_bundle_is_valid(home, packages):
    with zipfile.ZipFile(packages[".mcpb"]) as bundle:
        manifest = Path(bundle.extract("manifest.json", home / "bundle"))
        bundle.extract(entry := json.loads(manifest.read_text())["server"]["entry_point"], home / "bundle")
        assert bundle.getinfo(entry).external_attr >> 16 & 0o111
    subprocess.run(["npx", "--yes", "@anthropic-ai/mcpb@2.1.2", "validate", manifest], check=True)


def test_the_wheel_has_the_command_and_a_client(home, site):
    assert "91.55" in in_python(home, site, site / "bin/bifolio", "read", "scan.jpg")
    script = """
import pathlib, bifolio, pytest
assert "## 2 The fleet" in bifolio.read("report.pdf")
assert bifolio.read(pathlib.Path("letter.docx").read_bytes(), format="text").strip() == "Notice to mariners"
assert [page["number"] for page in bifolio.tree(pathlib.Path("report.pdf"), at="p2")["pages"]] == [2]
with bifolio.Reader() as reader:
    with pytest.raises(bifolio.BifolioError, match="not found"):
        reader.read("missing.pdf")
    print(reader.call("verify_quote", source="report.pdf", quote="fog closed the channel").text)
"""
    assert in_python(home, site, "-c", script).startswith("EXACT")


def test_the_ray_stage_survives_a_killed_worker(home, site):
    # Keeps Ray on loopback. Without this file it asks the clouds' metadata services where it is running.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    local = {"HOME": str(home), "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    outcome = json.loads(in_python(home, site, ROOT / "tests/ray_cluster.py", **local).splitlines()[-1])
    assert outcome == {"killed": True, "each_chunk_once": True, "unread": [], "errors": ["torn.pdf"]}

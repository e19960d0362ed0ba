"""Workers that crash, stall or lose their parent, and what they are kept from."""

import contextlib
import ctypes
import errno
import json
import os
import re
import resource
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from pdfs import make_book, make_pdf, scan_of
from serving import eventually, has_ended, process_status, programs_below
from trees import blocks_of

PAGES = 1200


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    path.write_bytes(make_book(PAGES))
    return path


@pytest.fixture(scope="module")
def scans(tmp_path_factory):
    path = tmp_path_factory.mktemp("scans") / "scans.pdf"
    path.write_bytes(make_pdf([scan_of(f"Parcel number {n}") for n in range(1, 5)]))
    return path


def busy_worker(parent, program):
    """The worker, once it has computed long enough to be past opening the file."""

    def find():
        for pid, name in programs_below(parent).items():
            with contextlib.suppress(OSError):
                if name == program and int(Path(f"/proc/{pid}/stat").read_text().split()[13]) >= 8:
                    return pid

    return eventually(find, interval=0.002)


def start(bifolio, source, **env):
    command = [bifolio.path, "read", source, "--format", "json", "--no-cache", "--jobs", "1"]
    return subprocess.Popen(
        command, env=bifolio.env | env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


@pytest.mark.parametrize(("blow", "reason"), [(signal.SIGKILL, "crashed"), (signal.SIGSTOP, "limit of 2 s")])
def test_a_lost_reader_costs_one_page_at_most(bifolio, book, blow, reason):
    for _ in range(5):  # A worker that is lost between two shares costs nothing, and shows nothing.
        parent = start(bifolio, book, BIFOLIO_PAGE_SECONDS="2")
        os.kill(busy_worker(parent, "bifolio-reader"), blow)
        output, complaint = parent.communicate()
        if parent.returncode:
            break
    result = json.loads(output)
    [failed] = [page for page in result["pages"] if page["notices"]]
    assert parent.returncode == 1 and reason in complaint and reason in json.dumps(failed)
    assert {block["page"] for block in blocks_of(result)} == set(range(1, PAGES + 1)) - {failed["number"]}


def test_a_lost_vision_process_costs_nothing(bifolio, scans):
    parent = start(bifolio, scans)
    os.kill(busy_worker(parent, "bifolio-vision"), signal.SIGKILL)
    texts = [block.get("text") for block in blocks_of(json.loads(parent.communicate()[0]))]
    assert parent.returncode == 0
    assert [text for text in texts if text] == [f"Parcel number {n}" for n in range(1, 5)]


@pytest.mark.parametrize(("program", "gibibytes"), [("bifolio-reader", 4), ("bifolio-vision", 12)])
def test_a_worker_is_confined_and_ends_with_its_parent(bifolio, book, scans, program, gibibytes):
    source = book if program == "bifolio-reader" else scans
    parent = start(bifolio, source, BIFOLIO_API_KEYS="hunter2", HF_TOKEN="hunter2")
    worker = busy_worker(parent, program)
    assert b"hunter2" not in Path(f"/proc/{worker}/environ").read_bytes()
    filters = [int(process_status(pid, "Seccomp_filters")) for pid in (parent.pid, worker)]
    assert filters[1] == filters[0] + 1
    if not re.search("[at]san", Path(f"/proc/{worker}/maps").read_text()):  # Sanitizers allow no cap.
        assert eventually(lambda: resource.prlimit(worker, resource.RLIMIT_DATA)[0] == gibibytes << 30)
    parent.kill()
    parent.communicate()
    assert eventually(lambda: has_ended(worker))


def test_sigterm_in_a_batch_leaves_no_process_and_only_whole_results(bifolio, scans, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "0.pdf").write_bytes(scans.read_bytes())
    content, out = make_book(30), tmp_path / "out"
    for number in range(1, 200):
        (folder / f"{number}.pdf").write_bytes(content + b"%%%d" % number)
    command = [bifolio.path, "read", folder, "--out", out, "--jobs", "2"]
    with subprocess.Popen(command, env=bifolio.env | {"XDG_CACHE_HOME": str(tmp_path)}) as parent:
        eventually(
            lambda: len(list(out.glob("*.md"))) > 3 and "bifolio-vision" in programs_below(parent).values()
        )
        workers = programs_below(parent)
        parent.terminate()
    assert parent.returncode == -signal.SIGTERM and eventually(lambda: all(map(has_ended, workers)))
    assert not list(tmp_path.rglob("*.part"))
    assert {result.read_text() for result in out.glob("[1-9]*")} == {bifolio.read("-", stdin=content)}


def without_landlock():
    """A seccomp filter under which Landlock's first call does not exist, as on an old kernel."""
    load_number, jump_if_equal, finish, landlock_create_ruleset = 0x20, 0x15, 0x06, 444
    no_such_call, allow = 0x50000 | errno.ENOSYS, 0x7FFF0000
    steps = [(load_number, 0, 0, 0), (jump_if_equal, 0, 1, landlock_create_ruleset)]
    steps += [(finish, 0, 0, no_such_call), (finish, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl, set_no_new_privileges, set_seccomp, as_filter = ctypes.CDLL(None).prctl, 38, 22, 2
    assert prctl(set_no_new_privileges, 1, 0, 0, 0) == 0
    assert prctl(set_seccomp, as_filter, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0) == 0


def test_a_conversion_that_cannot_be_confined_needs_leave_where_files_are_restricted(bifolio, tmp_path):
    (tmp_path / "note.rtf").write_text(r"{\rtf1 Low water at noon\par}")

    def read(**env):
        command = [bifolio.path, "read", tmp_path / "note.rtf", "--no-cache", "--allow-dir", tmp_path]
        return subprocess.run(
            command, env=bifolio.env | env, preexec_fn=without_landlock, capture_output=True
        )

    assert b"BIFOLIO_UNCONFINED=1" in read().stderr
    assert b"Low water at noon" in read(BIFOLIO_UNCONFINED="1").stdout

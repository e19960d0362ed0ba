"""Workers that crash, stall or lose their parent, and what they are kept from."""

import contextlib
import ctypes
import errno
import json
import os
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest
from pdfs import blocks_of, make_book, make_pdf, scan_of

PAGES = 1200


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    path.write_bytes(make_book(PAGES))
    return path


def wait_for(condition):
    for _ in range(30_000):
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.002)
    raise TimeoutError


def status(pid, field):
    return Path(f"/proc/{pid}/status").read_text().split(f"\n{field}:")[1].split()[0]


def busy_worker(parent, program):
    """The worker, once it has computed long enough to be past opening the file."""

    def find():
        for children in Path(f"/proc/{parent.pid}/task").glob("*/children"):
            for pid in map(int, children.read_text().split()):
                ticks = int(Path(f"/proc/{pid}/stat").read_text().split()[13])
                if Path(f"/proc/{pid}/comm").read_text().strip() == program and ticks >= 8:
                    return pid

    return wait_for(find)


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


def test_a_lost_vision_process_costs_nothing(bifolio, tmp_path):
    (tmp_path / "scans.pdf").write_bytes(make_pdf([scan_of(f"Parcel number {n}") for n in range(1, 5)]))
    parent = start(bifolio, tmp_path / "scans.pdf")
    os.kill(busy_worker(parent, "bifolio-vision"), signal.SIGKILL)
    texts = [block.get("text") for block in blocks_of(json.loads(parent.communicate()[0]))]
    assert parent.returncode == 0
    assert [text for text in texts if text] == [f"Parcel number {n}" for n in range(1, 5)]


def test_a_worker_is_confined_and_ends_with_its_parent(bifolio, book):
    parent = start(bifolio, book, BIFOLIO_API_KEYS="hunter2", HF_TOKEN="hunter2")
    worker = busy_worker(parent, "bifolio-reader")
    assert b"hunter2" not in Path(f"/proc/{worker}/environ").read_bytes()
    assert int(status(worker, "Seccomp_filters")) == int(status(parent.pid, "Seccomp_filters")) + 1
    parent.kill()
    parent.communicate()
    assert wait_for(lambda: not Path(f"/proc/{worker}").exists() or status(worker, "State") == "Z")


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

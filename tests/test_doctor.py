import ctypes
import errno
import platform
import struct
import subprocess
import sys

import pytest


def findings(done):
    return {
        subject: (status, rest)
        for status, subject, rest in (s.split(None, 2) for s in done.stdout.splitlines())
    }


def test_a_whole_installation(bifolio):
    found = findings(bifolio.run("doctor"))
    assert [found[subject][0] for subject in ("PDF", "Models", "OCR", "LibreOffice")] == ["ok"] * 4


def test_what_is_absent_comes_with_its_remedy(bifolio, tmp_path):
    bare = {"PATH": tmp_path, "BIFOLIO_MODELS": tmp_path, "XDG_CACHE_HOME": "/dev/null"}
    found = findings(bifolio.run("doctor", env=bare))
    assert "models pull" in found["Models"][1]
    assert "apt-get install" in found["LibreOffice"][1]
    assert "XDG_CACHE_HOME" in found["Cache"][1]


def test_a_gpu_that_is_asked_for_and_missing_is_a_problem(bifolio):
    assert findings(bifolio.run("doctor", env={"OCR_DEVICE": "gpu:7"}, status=1))["GPU"][0] == "PROBLEM"


def refuse_seccomp(flags):
    """Makes the call fail from here on when it has any of these flags, as on a kernel that lacks them."""
    load, jump_if_equal, jump_if_set, answer = 0x20, 0x15, 0x45, 0x06
    call_number, second_argument, fail_with, allow = 0, 24, 0x50000, 0x7FFF0000
    steps = [
        (load, 0, 0, call_number),
        (jump_if_equal, 0, 3, {"x86_64": 317, "aarch64": 277}[platform.machine()]),
        (load, 0, 0, second_argument),
        (jump_if_set, 0, 1, flags),
        (answer, 0, 0, fail_with | errno.EINVAL),
        (answer, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    prctl = ctypes.CDLL(None).prctl
    assert prctl(no_new_privileges, 1, 0, 0, 0) == 0
    assert prctl(set_seccomp, filter_mode, struct.pack("HP", len(steps), ctypes.addressof(code))) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="seccomp is Linux's")
@pytest.mark.parametrize(
    ("flags", "status"), [(0, "ok"), (4, "ok"), (0xFF, "note")], ids=["new", "old", "none"]
)
def test_it_says_whether_the_kernel_keeps_workers_off_the_network(bifolio, tmp_path, flags, status):
    done = subprocess.run(
        [bifolio.path, "doctor"],
        env={**bifolio.env, "PATH": str(tmp_path), "BIFOLIO_MODELS": str(tmp_path)},
        capture_output=True,
        text=True,
        preexec_fn=lambda: refuse_seccomp(flags),
    )
    assert [findings(done)[subject][0] for subject in ("PDF", "Sandbox")] == ["ok", status]

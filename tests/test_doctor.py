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

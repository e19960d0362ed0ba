import shutil

from serving import Http, write_report

pytest_plugins = ["serving_fixtures"]


def test_the_page_in_chromium(bifolio, samples, node, tmp_path):
    for path in [samples.report, samples.locked]:
        shutil.copy(path, tmp_path)
    write_report(tmp_path / "<i>markup.pdf", first=["&lt;img src=x&gt; and &lt;b&gt;bold&lt;/b&gt;"])
    (tmp_path / "broken.pdf").write_bytes(samples.report.read_bytes()[:60])
    (tmp_path / "table.csv").write_text("Route,Crossings\nNorth,250\nSouth,162\n")
    chromium = shutil.which("chromium")
    assert chromium, "install Chromium"
    with Http(bifolio, env={"BIFOLIO_API_KEYS": "secret"}) as server:
        assert node("web_page.js", chromium, server.url, "secret", tmp_path) == "done\n"

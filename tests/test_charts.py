"""Charts become tables through a server that speaks OpenAI's chat protocol."""

import base64
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import ROOT
from pdfs import blocks_of
from PIL import Image

REPORT = ROOT / "examples/report.pdf"


@pytest.fixture
def model():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.asked.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            choice = {
                "message": {"role": "assistant", "content": server.answer},
                "finish_reason": server.ending,
            }
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.ending = [], 200, "stop"
        server.answer = "Quarter | Passengers\nQ1 | 150\nQ2 | 230"
        server.env = {"BIFOLIO_VLM_URL": f"http://127.0.0.1:{server.server_port}/v1"}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_chart_becomes_a_table_marked_as_estimated(bifolio, model):
    markdown = bifolio.read(REPORT, env=model.env)
    assert "| Q2 | 230 |" in markdown and "estimates" in markdown
    [chart] = [b for b in blocks_of(bifolio.tree(REPORT, env=model.env)) if b["type"] == "chart"]
    assert chart["origin"] == "estimated"

    [(path, request)] = model.asked
    picture, prompt = request["messages"][0]["content"]
    assert (path, prompt["text"], request["temperature"]) == ("/v1/chat/completions", "Chart Recognition:", 0)
    crop = Image.open(io.BytesIO(base64.b64decode(picture["image_url"]["url"].partition(",")[2])))
    left, top, right, bottom = chart["box"]
    assert crop.width / crop.height == pytest.approx((right - left) / (bottom - top), rel=0.02)


@pytest.mark.parametrize("trouble", [{"status": 503}, {"ending": "length"}, {"answer": "A bar chart."}])
def test_a_bad_answer_is_reported_and_not_kept(bifolio, model, trouble):
    vars(model).update(trouble)
    for _ in range(2):
        markdown = bifolio.read(REPORT, env=model.env)
        assert "was not estimated" in markdown and "| Q2 |" not in markdown and "## 4 Next year" in markdown
    assert len(model.asked) == 2

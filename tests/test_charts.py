"""Charts become tables through a server that speaks OpenAI's chat protocol."""

import base64
import io
import json
from types import SimpleNamespace

import pytest
from conftest import ROOT
from PIL import Image
from serving import mock_server
from trees import blocks_of

REPORT = ROOT / "examples/report.pdf"


@pytest.fixture
def model():
    state = SimpleNamespace(asked=[], status=200, ending="stop")
    state.answer = "Quarter | Passengers\nQ1 | 150\nQ2 | 230"

    def answer(request):
        state.asked.append(
            (request.path, json.loads(request.rfile.read(int(request.headers["Content-Length"]))))
        )
        choice = {"message": {"role": "assistant", "content": state.answer}, "finish_reason": state.ending}
        return state.status, json.dumps({"choices": [choice]}).encode(), {}

    with mock_server(answer) as url:
        state.env = {"BIFOLIO_VLM_URL": f"{url}/v1"}
        yield state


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

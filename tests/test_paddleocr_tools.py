"""recognize_text, recognize_layout and list_supported_languages."""

import json

import docx
import pytest
from PIL import Image
from serving import FARES, OPENING, Stdio, encoded

pytest_plugins = ["serving_fixtures"]


@pytest.fixture(scope="module")
def tools(bifolio):
    with Stdio(bifolio, env={"OCR_MAX_IMAGE_SIDE": "1000"}) as running:
        yield running


def bounds(line):
    xs, ys = zip(*line["box"], strict=True)
    return [min(xs), min(ys), max(xs), max(ys)]


def test_a_text_layer_gives_lines_at_144_dpi_where_ocr_finds_them(tools, samples):
    printed = tools.body("recognize_text", image=samples.report)
    assert list(printed)[:4] == ["language", "count", "recognized_text", "lines"]
    assert printed["recognized_text"].split("\n")[:4] == [
        "Island Ferry Report",
        "Winter service",
        OPENING,
        FARES,
    ]
    assert printed["pages"][1] == {"page": 1, "width": 1191, "height": 1684}
    assert printed["count"] == len(printed["lines"]) and printed["lines"][-1]["page"] == 1
    assert "Crossings" in printed["recognized_text"] and "confidence" not in printed["lines"][0]

    scanned = tools.body("recognize_text", image=samples.image, detail=True, language="English")
    assert scanned["language"] == "en" and 0.8 < scanned["lines"][0]["confidence"] <= 1
    in_the_crop = [
        value - offset for value, offset in zip(bounds(printed["lines"][0]), [100, 120] * 2, strict=True)
    ]
    assert bounds(scanned["lines"][0]) == pytest.approx(in_the_crop, abs=14)


def test_boxes_are_in_the_original_pixels_of_a_shrunken_image(tools, samples, tmp_path):
    Image.open(samples.image).resize((3000, 840)).save(tmp_path / "large.png")
    small, large = (
        tools.body("recognize_text", image=path) for path in [samples.image, tmp_path / "large.png"]
    )
    assert large["pages"] == [{"page": 0, "width": 3000, "height": 840}]
    assert bounds(large["lines"][0]) == pytest.approx(
        [3 * value for value in bounds(small["lines"][0])], abs=30
    )


def test_filters_and_sources(tools, samples):
    assert tools.body("recognize_text", image=samples.image, min_confidence="1.5")["lines"] == []
    second = tools.body(
        "recognize_text", image=f"data:image/pdf;base64,{encoded(samples.report)}", page_start=1
    )
    assert {line["page"] for line in second["lines"]} == {1} and second["page_count"] == 2
    assert (
        FARES
        in tools.body("recognize_text", image=encoded(samples.locked), password="sesame")["recognized_text"]
    )


def test_layout(tools, samples):
    result = tools.body("recognize_layout", image=samples.report, flat=False)
    names = [(region["type"], region["label"], region["order"]) for region in result["regions"]]
    assert names[:3] == [("title", "doc_title", 1), ("title", "paragraph_title", 2), ("text", "text", 3)]
    assert (result["region_count"], result["table_count"], result["page_count"]) == (7, 1, 2)
    assert (
        result["markdown"].startswith("# Island Ferry Report\n\n")
        and result["markdown"].count("\n\n---\n\n") == 1
    )

    table, region = result["tables"][0], result["regions"][-1]
    assert table["html"] == region["text"] == region["html"] and 'colspan="2"' in table["html"]
    assert "<td>Route</td>" in table["html"] and "<th" not in table["html"]
    assert table["markdown"].startswith("| Route | Crossings | Change |\n| --- | --- | --- |\n")
    assert table["markdown"].endswith("| All routes | All routes | |")
    assert table["box"] == region["box"] and table["box"][2] - table["box"][0] == pytest.approx(660, abs=4)

    flat = tools.body("recognize_layout", image=samples.report)
    assert json.loads(flat["regions_json"]) == result["regions"] and "regions" not in flat


def test_structured_content_suits_dify(tools, samples):
    result = tools.call("recognize_layout", image=samples.report, output="text")
    body, structured = json.loads(result["content"][0]["text"]), result["structuredContent"]
    assert "North | 250" in body["text"] and "<table" not in body["text"]
    assert structured["plain_text"] == body["text"]
    assert not {"text", "json", "files"} & set(structured) and None not in structured.values()


def test_an_office_file_in_base64_has_boxes(tools, tmp_path):
    letter = docx.Document()
    letter.add_paragraph("Dear harbour master,")
    letter.save(tmp_path / "letter.docx")
    [line] = tools.body("recognize_text", image=encoded(tmp_path / "letter.docx"))["lines"]
    assert line["text"] == "Dear harbour master," and 100 < bounds(line)[0] < 250


def test_failures_are_errors_with_the_documented_body(tools, samples):
    missing = tools.body("recognize_text", error=True, image=samples.folder / "absent.png")
    assert "not found" in missing.pop("error") and missing == {
        "language": None,
        "count": 0,
        "recognized_text": "",
    }
    unknown = tools.body("recognize_layout", error=True, image=samples.image, language="klingon")
    assert unknown["error"].startswith("Unsupported language") and unknown["regions_json"] == "[]"
    assert (
        "one of markdown, text"
        in tools.body("recognize_layout", error=True, image=samples.image, output="txt")["error"]
    )


def test_languages(tools):
    result = tools.body("list_supported_languages")
    assert result["languages"][:4] == ["ch", "en", "japan", "korean"]
    assert list(result["descriptions"]) == result["languages"]


def test_a_setting_that_is_only_approximated_is_said(bifolio, samples):
    with Stdio(bifolio, env={"OCR_ENGINE": "paddle"}) as tools:
        assert "OCR_ENGINE" in tools.body("recognize_text", image=samples.report)["notices"][0]["message"]

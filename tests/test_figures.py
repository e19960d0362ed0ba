"""Figures, formulas and seals through the real program. The layout and formula models are little graphs with
the signatures of the real ones."""

import io
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
import yaml
from onnx import TensorProto, helper, numpy_helper
from PIL import Image, ImageChops, ImageDraw, ImageFont
from reportlab.graphics import renderPDF
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing
from reportlab.pdfgen.canvas import Canvas

PROSE = [
    "The harbour was dredged in the spring, and larger ships have called there ever",
    "since, which the figures for the four quarters of the year show well enough.",
]


def font(name, size):
    file = subprocess.run(["fc-match", "--format=%{file}", name], capture_output=True, check=True).stdout
    return ImageFont.truetype(file.decode(), size)


def nodes(tree, kind):
    for child in tree.get("children", []):
        if child["type"] == kind:
            yield child
        yield from nodes(child, kind)


def notices(tree):
    return " ".join(notice["message"] for notice in tree["pages"][0]["notices"])


@pytest.fixture(scope="module")
def report():
    """A page with prose, a chart with its caption, and a numbered formula."""
    file = io.BytesIO()
    page = Canvas(file, pagesize=(612, 792))

    def write(x, y, text, face="Times-Roman", size=12):
        page.setFont(face, size)
        page.drawString(x, y, text)

    for top in (720, 420):
        for i, line in enumerate(PROSE):
            write(72, top - 15 * i, line)
    chart = VerticalBarChart()
    chart.x, chart.y, chart.width, chart.height = 30, 20, 280, 160
    chart.data = [(120, 260, 330, 190)]
    chart.valueAxis.valueMin = 0
    chart.categoryAxis.categoryNames = ["Winter", "Spring", "Summer", "Autumn"]
    renderPDF.draw(Drawing(330, 190, chart), page, 110, 480)
    write(200, 455, "Figure 1: Ships by season")

    write(220, 360, "y", "Times-Italic", 14)
    write(231, 360, "=", size=14)
    write(245, 369, "x", "Times-Italic", 14)
    write(251.5, 374, "2", size=9)
    page.setLineWidth(0.5)
    page.line(243, 363.5, 258, 363.5)
    write(247, 350, "n", "Times-Italic", 14)
    write(262, 360, "+", size=14)
    write(274, 360, "b", "Times-Italic", 14)
    write(440, 360, "(1)")
    page.save()
    return file.getvalue()


def test_a_chart_keeps_its_labels_out_of_the_text(bifolio, report):
    (chart,) = nodes(bifolio.tree("-", stdin=report), "chart")
    assert "Summer" in chart["text"] and "300" in chart["text"]
    paragraphs = [node["text"] for node in nodes(bifolio.tree("-", stdin=report), "paragraph")]
    assert paragraphs == [" ".join(PROSE)] * 2


def test_a_formula_is_tex(bifolio, report):
    markdown = bifolio.read("-", stdin=report)
    assert r"y = \frac{x^{2}}{n} + b" in markdown and "$$" in markdown


def test_a_chart_is_found_in_a_scan(bifolio, report):
    tree = bifolio.tree("--ocr", "force", "-", stdin=report)
    (chart,) = nodes(tree, "chart")
    assert "Summer" in chart["text"]
    assert not any("Summer" in node["text"] for node in nodes(tree, "paragraph"))


def png(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def stamped_letter(turn):
    ink, words = (225, 60, 60), "江南港口管理有限公司"
    seal = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(seal).ellipse((20, 20, 380, 380), outline=ink, width=10)
    for i, character in enumerate(words):
        layer = Image.new("RGB", seal.size, "white")
        ImageDraw.Draw(layer).text((200, 72), character, ink, font("Noto Serif CJK SC:bold", 54), anchor="mm")
        seal = ImageChops.multiply(seal, layer.rotate(117 - 26 * i, Image.BICUBIC, fillcolor="white"))
    star = [
        (200 + 52 * math.sin(i * 0.8 * math.pi), 200 - 52 * math.cos(i * 0.8 * math.pi)) for i in range(5)
    ]
    ImageDraw.Draw(seal).polygon(star, fill=ink)

    page = Image.new("RGB", (1200, 900), "white")
    page.paste(seal.rotate(turn, Image.BICUBIC, fillcolor="white"), (600, 350))
    print_layer = Image.new("RGB", page.size, "white")
    for y, line in ((100, "本公司同意上述申请并承担相应责任"), (600, "二〇二四年三月十八日签署")):
        ImageDraw.Draw(print_layer).text((520, y), line, "black", font("Noto Serif CJK SC", 36))
    return png(ImageChops.multiply(page, print_layer)), words


@pytest.mark.parametrize("turn", [0, 140])
def test_a_seal_is_read_apart_from_the_print_under_it(bifolio, turn):
    picture, words = stamped_letter(turn)
    tree = bifolio.tree("-", stdin=picture)
    assert [seal["text"] for seal in nodes(tree, "seal")] == [words]
    body = "".join(node["text"] for kind in ("paragraph", "heading") for node in nodes(tree, kind))
    assert "三月十八日签署" in body and "港" not in body


@pytest.fixture
def models(tmp_path):
    """A folder with the models for text, and none for seals, layout or formulas."""
    for model in Path(os.environ["BIFOLIO_MODELS"]).iterdir():
        if not model.name.startswith("seal"):
            (tmp_path / model.name).symlink_to(model)
    return tmp_path


def test_without_its_detector_a_seal_is_boxed_with_a_notice(bifolio, models):
    tree = bifolio.tree(
        "--no-cache", "-", stdin=stamped_letter(0)[0], env={"BIFOLIO_MODELS": models}, status=1
    )
    assert len(list(nodes(tree, "seal"))) == 1
    assert "seal_PP-OCRv4_det" in notices(tree)


def save_model(folder, steps, inputs, outputs, constants, configuration):
    def declare(tensors):
        return [helper.make_tensor_value_info(*tensor) for tensor in tensors]

    weights = [numpy_helper.from_array(value, name) for name, value in constants.items()]
    graph = helper.make_graph(steps, folder.name, declare(inputs), declare(outputs), weights)
    folder.mkdir()
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, folder / "inference.onnx")
    (folder / "inference.yml").write_text(yaml.safe_dump(configuration))


def save_layout_model(folder, rows):
    """Holds the rows' boxes in its own 800 pixels, and scales them back as the real model does."""
    table = np.zeros((300, 7), np.float32)
    table[: len(rows)] = rows
    steps = [
        helper.make_node("Concat", ["scale_factor", "one"], ["factors"], axis=1),
        helper.make_node("Gather", ["factors", "picks"], ["divisors"], axis=1),
        helper.make_node("Div", ["table", "divisors"], ["fetch_name_0"]),
        helper.make_node("Identity", ["count"], ["fetch_name_1"]),
    ]
    inputs = [
        ("im_shape", TensorProto.FLOAT, ["N", 2]),
        ("image", TensorProto.FLOAT, ["N", 3, 800, 800]),
        ("scale_factor", TensorProto.FLOAT, ["N", 2]),
    ]
    outputs = [("fetch_name_0", TensorProto.FLOAT, [300, 7]), ("fetch_name_1", TensorProto.INT32, [1])]
    constants = {
        "table": table,
        "one": np.ones((1, 1), np.float32),
        "picks": np.array([2, 2, 1, 0, 1, 0, 2]),
        "count": np.array([300], np.int32),
    }
    save_model(folder / "PP-DocLayoutV3", steps, inputs, outputs, constants, {})


def save_formula_model(folder, tokens):
    vocabulary = {token: i for i, token in enumerate(["<s>", "<pad>", "</s>", "<unk>", *tokens, "junk"])}
    numbers = np.array([[0, *(vocabulary[token] for token in tokens), 2, vocabulary["junk"], 1]])
    tokenizer = {
        "added_tokens": [{"id": 0, "content": "<s>", "special": True}],
        "model": {"vocab": vocabulary},
    }
    save_model(
        folder / "PP-FormulaNet_plus-M",
        [helper.make_node("Identity", ["numbers"], ["token_ids"])],
        [("encoder/image", TensorProto.FLOAT, ["N", 1, 384, 384])],
        [("token_ids", TensorProto.INT64, [1, numbers.size])],
        {"numbers": numbers},
        {"PostProcess": {"character_dict": {"fast_tokenizer_file": tokenizer}}},
    )


def read_in_full(bifolio, models):
    page = Image.new("RGB", (1600, 800), "white")
    lines = [(100, 100, "This line stands first on the page."), (100, 300, "This line stands second on it.")]
    for x, y, line in [*lines, (600, 500, "y = a + b"), (1400, 500, "(7)")]:
        ImageDraw.Draw(page).text((x, y), line, "black", font("Liberation Serif", 40))
    environment = {"BIFOLIO_MODELS": models, "OCR_LAYOUT_FULL": 1}
    return bifolio.tree("--no-cache", "-", stdin=png(page), env=environment)


TEXT, FORMULA, CHART = 22, 5, 3
ROWS = [
    (TEXT, 0.9, 40, 90, 400, 150, 7),
    (TEXT, 0.9, 40, 290, 400, 350, 2),
    (FORMULA, 0.9, 290, 490, 400, 555, 9),
    (FORMULA, 0.7, 292, 492, 402, 555, 9),  # The same again.
    (CHART, 0.3, 40, 600, 400, 780, 11),  # Too unlikely.
]


def test_the_layout_and_formula_models_give_order_and_tex(bifolio, models):
    save_layout_model(models, ROWS)
    save_formula_model(models, ["y", "Ġ=", "Ġ\\alpha"])
    tree = read_in_full(bifolio, models)
    assert ["second" in node["text"] for node in nodes(tree, "paragraph")] == [True, False]
    (formula,) = nodes(tree, "formula")
    assert formula["text"] == r"y = \alpha" and "(7)" in formula.values()
    assert not list(nodes(tree, "chart")) and not notices(tree)


def test_without_those_models_the_page_is_still_read(bifolio, models):
    tree = read_in_full(bifolio, models)
    assert ["first" in node["text"] for node in nodes(tree, "paragraph")] == [True, False]
    assert [node["text"] for node in nodes(tree, "formula")] == [r"\mathrm{y} = \mathrm{a} + \mathrm{b}"]
    assert "PP-DocLayoutV3" in notices(tree)

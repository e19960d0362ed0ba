"""What OCR makes of text that is turned, long, small, foreign or unreadable."""

import os
from pathlib import Path

import pytest
from pictures import LINES, font, notices, page, saved, texts, trees
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

CJK = "Noto Sans CJK JP"
JAPANESE = [
    "あしたのあさはゆきがふるでしょう",
    "えきまえのパンやはやすみです",
    "バスはいつもどおりはしります",
]
CHINESE = ["渡船每天早上从北码头出发", "大风天气请提前打电话询问", "自行车可以免费带上船"]
KOREAN = ["배는 매일 아침 북쪽 부두에서 떠납니다", "자전거는 무료로 실을 수 있습니다"]
RUSSIAN = ["Паром уходит от северного причала утром", "Велосипеды перевозятся бесплатно"]
GREEK = ["Το πλοίο φεύγει κάθε πρωί από το λιμάνι", "Τα ποδήλατα ταξιδεύουν δωρεάν"]
REPEATS = [f"Quote {d * 3} or {d * 2}0{d * 4} when you ring about the {d * 2} seats" for d in "123456789"]
ENTRIES = [f"Entry {number} of the log" for number in range(1000, 1150)]
LONG_LINE = " ".join(LINES * 3)
CROPS = ["Gate 5", "No 3", "£25"]
VIETNAMESE = ["Người mua phải thanh toán trong vòng ba mươi ngày"]
ANGLES = [90, 180, 270, 3, -7, 94]


def cropped_to_ink(picture):
    return picture.crop(ImageChops.invert(picture).getbbox())


def columns(lines, size=30):
    picture = Image.new("RGB", (size * (2 * len(lines) + 2), size * (len(lines[0]) + 2)), "white")
    for column, line in enumerate(lines):
        for row, character in enumerate(line):
            at = (picture.width - size * (2 + 2 * column), size * (1 + row))
            ImageDraw.Draw(picture).text(at, character, "black", font(size, CJK), anchor="lt")
    return picture


def stamped_in_margin():
    picture = Image.new("RGB", (760, 420), "white")
    picture.paste(page(), (0, 0))
    picture.paste(page(["40713862"], family="Liberation Mono").rotate(90, expand=True), (660, 190))
    return picture


def smudged():
    picture = page()
    picture.paste(picture.crop((0, 60, 300, 95)).filter(ImageFilter.GaussianBlur(3.2)), (0, 60))
    return picture


def grey_under_rule():
    picture = page(["Departures 380 Arrivals"], size=12, ink="#909090")
    ImageDraw.Draw(picture).rectangle((0, 10, picture.width, 12), "black")
    return picture


def report():
    picture = Image.new("RGB", (760, 520), "white")
    draw = ImageDraw.Draw(picture)
    draw.text((30, 20), "Harbour Services", "black", font(44, "Liberation Sans:bold"))
    for top, heading in ((110, "Crossing the sound"), (310, "Winter timetable")):
        draw.text((30, top), heading, "black", font(24, "Liberation Sans:bold"))
        draw.multiline_text((30, top + 48), "\n".join(LINES), "black", font(24), spacing=10)
    return picture


PICTURES = {
    **{
        f"upside-down-{text}": ImageOps.expand(cropped_to_ink(page([text])), 4, "white").rotate(180)
        for text in CROPS
    },
    "vietnamese": page(VIETNAMESE),
    **{f"turned{angle}": page().rotate(angle, Image.BICUBIC, True, fillcolor="white") for angle in ANGLES},
    "upright": page(),
    "long": page(ENTRIES, size=13),
    "strip": cropped_to_ink(page([LONG_LINE], size=18)),
    "word": cropped_to_ink(page(["Harbour"])),
    "huge": page(["Pier 4"], size=500),
    "tiny": page(size=10),
    "dot": Image.new("RGB", (1, 1), "black"),
    "blank": Image.new("RGB", (900, 1200), "white"),
    "japanese": page(JAPANESE, family=CJK),
    "columns": columns(CHINESE),
    "sideways-chinese": page(CHINESE, family=CJK).rotate(270, expand=True),
    "smudged": smudged(),
    "mixed": page([*LINES, KOREAN[0]], family=CJK),
    "grey-under-rule": grey_under_rule(),
    "stamp": stamped_in_margin(),
    "report": report(),
    **{f"repeats-{size}": page(REPEATS, size, "Liberation Serif") for size in (15, 21, 29)},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pictures")


@pytest.fixture(scope="module")
def read(bifolio, folder):
    found = trees(bifolio, [saved(picture, folder / f"{name}.png") for name, picture in PICTURES.items()])
    return {name.removesuffix(".png"): tree for name, tree in found.items()}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((f"turned{angle}", LINES) for angle in ANGLES),
        ("long", ENTRIES),
        ("strip", [LONG_LINE]),
        ("word", ["Harbour"]),
        *((f"upside-down-{text}", [text]) for text in CROPS),
        ("huge", ["Pier 4"]),
        ("tiny", LINES),
        ("grey-under-rule", ["Departures 380 Arrivals"]),
        ("mixed", LINES),
        *((f"repeats-{size}", REPEATS) for size in (15, 21, 29)),
        ("dot", []),
        ("blank", []),
        ("japanese", JAPANESE),
        ("sideways-chinese", CHINESE),
        ("stamp", [*LINES, "40713862"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_lines_are_read_once_and_in_order(read, name, expected):
    assert texts(read[name]) == expected


def test_word_boxes_lie_on_the_words(read):
    words = read["upright"]["pages"][0]["lines"][0]["words"]
    assert [word["text"] for word in words] == LINES[0].split()
    start = 0
    for word in words:
        left = 24 + font(24).getlength(LINES[0][:start])
        assert word["box"][0::2] == pytest.approx([left, left + font(24).getlength(word["text"])], abs=4)
        start += len(word["text"]) + 1


def test_boxes_of_a_turned_scan_are_in_the_picture_as_it_is_shown(read):
    shown = read["turned180"]["pages"][0]
    left, top, right, bottom = read["upright"]["pages"][0]["lines"][0]["words"][0]["box"]
    mirrored = [
        shown["width"] - right,
        shown["height"] - bottom,
        shown["width"] - left,
        shown["height"] - top,
    ]
    assert shown["lines"][0]["words"][0]["box"] == pytest.approx(mirrored, abs=3)


def test_columns_of_ideographs_run_from_right_to_left(bifolio, folder, read):
    assert "".join(CHINESE) in "".join(bifolio.read("--format", "text", folder / "columns.png").split())


def test_size_and_weight_make_headings(bifolio, folder, read):
    lines = bifolio.read(folder / "report.png").splitlines()
    headings = [line.lstrip("# ") for line in lines if line.startswith("#")]
    assert headings == ["Harbour Services", "Crossing the sound", "Winter timetable"]


@pytest.mark.parametrize(
    ("lines", "family"),
    [(KOREAN, CJK), (RUSSIAN, "DejaVu Sans"), (GREEK, "DejaVu Sans")],
    ids=["ko", "ru", "el"],
)
def test_a_script_without_its_model_is_an_error_and_not_nonsense(bifolio, tmp_path, lines, family):
    message = bifolio.run("read", saved(page(lines, family=family), tmp_path / "scan.png"), status=1).stderr
    assert "left out 2 lines" in message
    assert "bifolio models pull" in message


def test_letters_that_the_recognizer_lacks_have_a_notice(read):
    assert "doubtful: The text seems to be Vietnamese" in notices(read["vietnamese"])


def test_only_unsure_text_has_a_notice(read):
    assert notices(read["upright"]) == ""
    assert "doubtful: " in notices(read["smudged"])
    assert "doubtful: OCR left out 1 line " in notices(read["mixed"])


@pytest.mark.parametrize("language", ["auto", "ko"])
def test_a_script_has_a_recognizer_of_its_own(bifolio, folder, read, tmp_path, language):
    """The tiny recogniser has no kana, and the v5 one, which has, stands in for a script's."""
    models = Path(os.environ["BIFOLIO_MODELS"])
    for name in ("PP-OCRv6_small_det", "PP-OCRv6_tiny_rec"):
        (tmp_path / name).symlink_to(models / name)
    (tmp_path / "korean_PP-OCRv5_mobile_rec").symlink_to(models / "PP-OCRv5_mobile_rec")
    env = {"BIFOLIO_MODELS": tmp_path, "OCR_REC_MODEL": "PP-OCRv6_tiny_rec"}
    assert texts(bifolio.tree("--language", language, folder / "japanese.png", env=env)) == JAPANESE


def test_an_unknown_language_is_a_usage_error(bifolio, folder, read):
    message = bifolio.run("read", "--language", "klingon", folder / "upright.png", status=2).stderr
    assert "Unsupported language" in message
    assert "korean" in message


@pytest.mark.parametrize(
    "setting", ["OCR_ENGINE=onnxruntime", "OCR_VERSION=PP-OCRv5", "ONEDNN_MAX_CPU_ISA=AVX2"]
)
def test_other_runtimes_models_and_processors_agree(bifolio, folder, read, setting):
    tree = bifolio.tree("--no-cache", folder / "upright.png", env=dict([setting.split("=")]))
    assert texts(tree) == LINES


def test_a_missing_gpu_is_an_error(bifolio, folder, read):
    done = bifolio.run("read", folder / "upright.png", env={"OCR_DEVICE": "gpu:15"}, status=1)
    assert "GPU 15 cannot be used" in done.stderr

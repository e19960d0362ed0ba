"""Writes src/vision/ranges.inc: the range of values that enters each layer which runs in eight bits.

The ranges are measured on text that this script draws, in the fonts that the tests need. Run it with
    PYTHONPATH=.deps/wheels .deps/python/bin/python scripts/calibrate.py "$(./dev test-models)"
"""

import io
import random
import string
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

TARGET = Path(__file__).resolve().parent.parent / "src/vision/ranges.inc"
MODELS = ["PP-OCRv6_small_rec"]
LATIN_FONTS = [f"{maker} {kind}" for maker in ("Liberation", "DejaVu") for kind in ("Sans", "Serif")]
LATIN_FONTS += ["Liberation Mono", "DejaVu Sans Mono"]
CJK_FONTS = ["Noto Sans CJK SC", "Noto Serif CJK SC"]
LINE_HEIGHT, LINE_WIDTH, LINE_COUNT = 48, 480, 96
# Narrower layers gain no speed from eight bits, and have fewer terms to average the rounding out.
MIN_CHANNELS = 96
MIN_CLASSES = 1000
# Rare peaks are clipped, which leaves finer steps for all other values.
PEAK_PERCENTILE = 90

Floats = NDArray[np.float32]
chance = random.Random(1)


def font(families: list[str], size: int) -> ImageFont.FreeTypeFont:
    pattern = chance.choice(families) + chance.choice(["", "", ":bold", ":italic"])
    return ImageFont.truetype(
        subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True), size
    )


def latin_word() -> str:
    word = "".join(chance.choices("eeetaoinsr" * 3 + string.ascii_lowercase, k=chance.randint(1, 9)))
    number = f"{chance.uniform(0, 10 ** chance.randint(1, 6)):,.2f}"
    marked = word + chance.choice(string.punctuation)
    return chance.choice([word, word, word.upper(), word.title(), number, marked])


def cjk_character() -> str:
    first, last = chance.choice([(0x4E00, 0x9FA5), (0x4E00, 0x5FFF), (0x3041, 0x30F6)])
    return chr(chance.randint(first, last))


def worn(picture: Image.Image) -> Image.Image:
    """As a scanner or a camera leaves it: coarse, blurred, noisy and compressed."""
    scale = chance.choice([0.3, 0.45, 0.7, 1])
    small = picture.filter(ImageFilter.GaussianBlur(chance.uniform(0, 1)))
    small = small.resize((round(picture.width * scale), round(picture.height * scale)))
    noise = np.random.default_rng(chance.getrandbits(32)).normal(
        0, chance.choice([0, 3, 10]), small.size[::-1]
    )
    noisy = np.clip(np.asarray(small) + noise[..., None], 0, 255).astype(np.uint8)
    Image.fromarray(noisy).save(saved := io.BytesIO(), "JPEG", quality=chance.randint(40, 95))
    return Image.open(saved).resize(picture.size)


def line() -> Floats:
    shades = [tuple(chance.randint(low, low + 90) for _ in range(3)) for low in (0, 165)]
    plain: list[tuple[int, ...]] = [(0, 0, 0), (255, 255, 255)]
    ink, paper = chance.choice([plain, plain, shades, shades[::-1]])
    size = chance.randint(28, 42)
    if chance.random() < 0.3:
        text, face = "".join(cjk_character() for _ in range(20)), font(CJK_FONTS, size)
    else:
        text, face = " ".join(latin_word() for _ in range(12)), font(LATIN_FONTS, size)
    picture = Image.new("RGB", (round(LINE_WIDTH * chance.uniform(1, 1.4)), LINE_HEIGHT), paper)
    ImageDraw.Draw(picture).text((6, LINE_HEIGHT / 2), text, ink, face, anchor="lm")
    pixels = np.asarray(worn(picture).resize((LINE_WIDTH, LINE_HEIGHT)), np.float32) / 127.5 - 1
    pixels[:, chance.randint(LINE_WIDTH // 2, LINE_WIDTH * 2) :] = 0  # The padding after a short line.
    return pixels.transpose(2, 0, 1)[None].astype(np.float32)


def is_wide(layer: Any) -> bool:
    kind = layer.get_type_name()
    if kind not in ("Convolution", "MatMul") or layer.input_value(1).get_node().get_type_name() != "Constant":
        return False
    weights = list(layer.input_value(1).get_shape())
    if kind == "MatMul":
        return bool(weights[1] >= MIN_CLASSES)
    return bool(min(weights[:2]) >= MIN_CHANNELS and layer.input_value(0).get_partial_shape()[2] != 1)


def rows(network: Path, samples: list[Floats]) -> Iterator[str]:
    core = ov.Core()
    model = core.read_model(network)
    layers = [layer for layer in model.get_ordered_ops() if is_wide(layer)]
    probe = ov.Model([layer.input_value(0) for layer in layers], model.get_parameters())
    run = core.compile_model(probe, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
    peaks = np.array([[(-values.min(), values.max()) for values in run(x).values()] for x in samples])
    checksum = sum(network.read_bytes()) % 2**32
    for layer, (below, above) in zip(layers, np.percentile(peaks, PEAK_PERCENTILE, axis=0), strict=True):
        yield f'{{0x{checksum:08X}, "{layer.get_friendly_name()}", {-below:#.4g}F, {above:#.4g}F}},\n'


def main(models: Path) -> None:
    samples = [line() for _ in range(LINE_COUNT)]
    table = ["// Written by scripts/calibrate.py.\n"]
    for name in MODELS:
        table += [f"// {name}\n", *rows(models / name / "inference.onnx", samples)]
    TARGET.write_text("".join(table))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))

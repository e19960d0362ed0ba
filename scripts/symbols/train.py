"""Writes src/vision/symbols/classifier.onnx and alphabet.inc, from pages that it makes up.

It takes under an hour on one core, with the fonts that fonts.py lists:
    uv run --no-project --with torch,onnx,fonttools,freetype-py,opencv-python-headless scripts/symbols/train.py
"""

import io
from itertools import pairwise
from pathlib import Path

import alphabet
import cv2
import numpy as np
import onnx
import torch
from samples import SAMPLE, SIDE, Pixels, samples_of
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

TARGET = Path(__file__).resolve().parents[2] / "src/vision/symbols"
PAGES, TEST_PAGES, EPOCHS, BATCH = 5000, 100, 3, 256
LEVELS, HIDDEN = 3, 256


def convolutions(channels: list[int], pooled: bool) -> nn.Sequential:
    """Each halves the side."""
    layers = []
    for given, made in pairwise([1, *channels]):
        layers += [
            nn.Conv2d(given, made, 3, 1 if pooled and given > 1 else 2, 1, bias=False),
            nn.BatchNorm2d(made),
            nn.ReLU(),
        ]
        if pooled and given > 1:
            layers.append(nn.MaxPool2d(2))
    return nn.Sequential(*layers, nn.Flatten())


class Classifier(nn.Module):  # type: ignore[misc]
    """The shape says which symbol it is. Its surroundings tell c from C, and give its size and its baseline."""

    def __init__(self) -> None:
        super().__init__()
        self.shape, self.surroundings = convolutions([24, 48, 96], True), convolutions([16, 32, 48], False)
        self.extent = nn.Sequential(nn.Linear(2, 32), nn.ReLU())
        features = (96 + 48) * (SIDE // 8) ** 2 + 32
        self.head = nn.Sequential(
            nn.Linear(features, HIDDEN, bias=False),
            nn.BatchNorm1d(HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, HIDDEN, bias=False),
            nn.BatchNorm1d(HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, len(alphabet.ALPHABET) + LEVELS + 2),
        )

    def forward(self, pictures: Tensor, extent: Tensor) -> tuple[Tensor, ...]:
        features = [self.shape(pictures[:, :1]), self.surroundings(pictures[:, 1:]), self.extent(extent)]
        return tuple(self.head(torch.cat(features, 1)).float().split([len(alphabet.ALPHABET), LEVELS, 2], 1))


def make_samples(seeds: range) -> Pixels:
    return np.concatenate([samples_of(seed) for seed in seeds], dtype=SAMPLE)


def tensors_of(samples: Pixels) -> list[Tensor]:
    pictures, *rest = (torch.from_numpy(np.ascontiguousarray(samples[name])) for name in SAMPLE.names or ())
    return [pictures / 255, *rest]


def loss_of(model: Classifier, batch: Pixels) -> Tensor:
    pictures, extent, symbol, level, place = tensors_of(batch)
    with torch.autocast("cpu", torch.bfloat16):
        symbols, levels, places = model(pictures, extent)
    placed = level >= 0
    misplacement = smooth_l1_loss(places[placed], place[placed], beta=0.05)
    return (
        cross_entropy(symbols, symbol)
        + 0.5 * cross_entropy(levels, level, ignore_index=-1)
        + 4 * misplacement
    )


def train(samples: Pixels) -> Classifier:
    model = Classifier()
    model.to(memory_format=torch.channels_last)
    steps = len(samples) // BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=EPOCHS * steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        order = np.random.default_rng(epoch).permutation(steps * BATCH)
        for step, chosen in enumerate(order.reshape(steps, BATCH)):
            loss = loss_of(model, samples[chosen])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            if step % 500 == 0:
                print(f"epoch {epoch + 1}, step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    model.eval()
    return model


def report(model: Classifier, samples: Pixels) -> None:
    pictures, extent, symbol, level, place = tensors_of(samples[samples["level"] >= 0])
    with torch.no_grad():
        symbols, levels, places = model(pictures, extent)
    print(
        f"On new pages, {(symbols.argmax(1) == symbol).float().mean():.3f} of the symbols are named rightly,"
    )
    print(f"{(levels.argmax(1) == level).float().mean():.3f} get their level,")
    print(f"and baselines are off by {(places - place)[:, 0].abs().mean():.3f} ems.")


def export(model: Classifier) -> None:
    """Weights are stored in 16 bits, which halves the file."""
    file, inputs = io.BytesIO(), ["pictures", "extent"]
    example = torch.zeros(2, 2, SIDE, SIDE), torch.zeros(2, 2)
    torch.onnx.export(
        model,
        example,
        file,
        input_names=inputs,
        dynamic_axes={name: {0: "pieces"} for name in inputs},
        dynamo=False,
    )
    exported = onnx.load_from_string(file.getvalue())
    for weights in exported.graph.initializer:
        name, values = weights.name, onnx.numpy_helper.to_array(weights)
        weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
        exported.graph.node.insert(
            0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        )
    onnx.save(exported, TARGET / "classifier.onnx")
    lines = [f'U"{alphabet.ALPHABET[at : at + 60]}"' for at in range(0, len(alphabet.ALPHABET), 60)]
    (TARGET / "alphabet.inc").write_text("\n".join(["// Written by scripts/symbols/train.py.", *lines, ""]))


def main() -> None:
    cv2.setNumThreads(0)
    torch.manual_seed(0)
    model = train(make_samples(range(PAGES)))
    export(model)
    report(model, make_samples(range(PAGES, PAGES + TEST_PAGES)))


if __name__ == "__main__":
    main()

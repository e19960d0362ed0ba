"""Prints and scans a made-up page, cuts its ink as the reader would, and labels each piece."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import alphabet
import cv2
import numpy as np
from fonts import Family
from numpy.typing import NDArray
from typeset import Placed, Typesetter

# As in src/vision/symbols/classifier.cpp.
EM = 40  # Pixels, as far as the size of the type is known.
SIDE = 32
CONTEXT_SHRINK = 4
MOST_ENLARGEMENT = 1.5

MARGIN = SIDE * CONTEXT_SHRINK // 2
WHOLE, BROKEN = 0.86, 0.72  # Shares of ink. A piece that lies between them teaches nothing.
Pixels = NDArray[Any]
SAMPLE = np.dtype(
    [
        ("pictures", np.uint8, (2, SIDE, SIDE)),
        ("extent", np.float32, 2),
        ("symbol", np.int64),
        ("level", np.int64),
        ("place", np.float32, 2),
    ]
)


@dataclass
class Scan:
    ink: Pixels
    owners: Pixels  # For each pixel, the number of the nearest part, from 1.
    parts: list[Placed]
    scale: float
    top: float  # Where y is 0 on the page.


def draw(parts: list[Placed], scale: float, rule: float, chance: random.Random) -> Scan:
    left, top = MARGIN - scale * min(p.left for p in parts), MARGIN - scale * min(p.top for p in parts)
    right, bottom = max(p.left + p.width + p.overhang for p in parts), max(p.top + p.height for p in parts)
    shape = round(top + scale * bottom) + MARGIN, round(left + scale * right) + MARGIN
    grey, owners = np.zeros(shape, np.uint8), np.zeros(shape, np.uint16)

    def stamp(number: int, pixels: Pixels, x: float, y: float, width: float, height: float) -> None:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        row, column = round(top + y * scale), round(left + x * scale)
        area = np.s_[row : row + size[1], column : column + size[0]]
        small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
        owners[area][small > np.maximum(grey[area], 20)] = number
        np.maximum(grey[area], small, out=grey[area])

    for number, part in enumerate(parts, 1):
        stamp(number, part.glyph.pixels, part.left, part.top, part.width, part.height)
        if part.overhang and chance.random() < 0.85:  # The reader cuts a long bar off.
            length = part.overhang if part.overhang < 1.8 else chance.uniform(0.04, 0.2)
            stamp(
                number, np.full((1, 1), 255, np.uint8), part.left + part.width - 0.03, part.top, length, rule
            )
    for _ in range(3):
        owners = np.where(owners > 0, owners, cv2.dilate(owners, np.ones((3, 3), np.uint8)))
    return Scan(grey, owners, parts, scale, top)


def degrade(scan: Scan, is_worn: bool, chance: random.Random) -> None:
    """Ink spreads or starves, lenses blur, and pixels are coarse."""
    noise, (height, width) = np.random.default_rng(chance.getrandbits(32)), scan.ink.shape

    def field(grain: float) -> Pixels:
        coarse = noise.standard_normal((int(height / grain) + 2, int(width / grain) + 2), np.float32)
        return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))

    wear = chance.random() if is_worn else 0.15 * chance.random()
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x += wear * 0.9 * field(14) + chance.gauss(0, 0.004) * y
    y += wear * 0.7 * field(14)
    grey = cv2.remap(scan.ink, x, y, cv2.INTER_LINEAR).astype(np.float32) / 255
    scan.owners = cv2.remap(scan.owners, x, y, cv2.INTER_NEAREST)
    grey = cv2.GaussianBlur(grey, (0, 0), 0.3 + chance.random() * (0.5 + wear))
    level = chance.uniform(0.32 - 0.2 * wear, 0.46 - 0.06 * wear)
    grey *= 1 + wear * (0.16 * field(chance.uniform(2, 5)) + 0.1 * field(30))
    for _ in range(int(wear * chance.randint(0, 24))):
        cv2.circle(grey, (chance.randrange(width), chance.randrange(height)), chance.randint(1, 2), 1, -1)
    shrink = min(1, chance.uniform(17, 55) / scan.scale)
    grey = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    if shrink > 0.6 and chance.random() < 0.4:  # The scanner has only black and white.
        grey, level = (grey > level).astype(np.float32), 0.5
    scan.ink = (cv2.resize(grey, (width, height), interpolation=cv2.INTER_CUBIC) > level).astype(np.uint8)


@dataclass
class Piece:
    mask: Pixels
    x: int
    y: int


def trimmed(mask: Pixels, x: int, y: int) -> Piece | None:
    left, top, width, height = cv2.boundingRect(mask)
    return Piece(mask[top : top + height, left : left + width], x + left, y + top) if width else None


def pieces_of(scan: Scan, chance: random.Random) -> Iterator[Piece | None]:
    count, blots, stats, _ = cv2.connectedComponentsWithStats(scan.ink)
    low, high = stats[:, :2], stats[:, :2] + stats[:, 2:4]

    def joined(members: list[int]) -> Piece:
        (left, top), (right, bottom) = low[members].min(0), high[members].max(0)
        area = blots[top:bottom, left:right]
        return Piece(np.logical_or.reduce([area == member for member in members]).view(np.uint8), left, top)

    by_owner: dict[int, list[int]] = {}
    for blot in range(1, count):
        piece = joined([blot])
        yield piece
        owners = owners_of(scan, piece)
        by_owner.setdefault(int(np.bincount(owners).argmax()), []).append(blot)
        gaps = np.maximum(low - high[blot], low[blot] - high)
        near = np.flatnonzero((gaps[:, 0] < 0.12 * EM) & (gaps[:, 1] < 0.4 * EM))
        if len(others := [int(other) for other in near if other not in (0, blot)]) and chance.random() < 0.2:
            yield joined([blot, chance.choice(others)])
        is_several = int(np.count_nonzero(np.bincount(owners) > 12)) > 1
        if is_several or chance.random() < 0.1:
            yield from cuts_of(scan, piece, is_several, chance)
    for owner, members in by_owner.items():
        if owner and len(members) > 1:
            yield joined(members)
            if len(members) > 2:
                yield joined(chance.sample(members, len(members) - 1))


def cuts_of(scan: Scan, piece: Piece, is_several: bool, chance: random.Random) -> Iterator[Piece | None]:
    """Slices between upright or slanted cuts: around each symbol, and anywhere."""
    height, width = piece.mask.shape
    y, x = np.mgrid[:height, :width]
    along = x + chance.choice([0, 0.25]) * y
    owners = scan.owners[piece.y : piece.y + height, piece.x : piece.x + width] * piece.mask
    spans = [sorted([chance.choice([-1, 999, chance.uniform(0, width)]), chance.uniform(0, width)])]
    for owner in np.unique(owners)[1:] if is_several else []:
        own = along[owners == owner]
        if own.size:
            spans.append([own.min() + chance.uniform(-1, 2.5), own.max() - chance.uniform(-1, 2.5)])
    for begin, end in spans:
        yield trimmed(piece.mask * ((along >= begin) & (along <= end)).view(np.uint8), piece.x, piece.y)


def owners_of(scan: Scan, piece: Piece) -> Pixels:
    height, width = piece.mask.shape
    return np.asarray(scan.owners[piece.y : piece.y + height, piece.x : piece.x + width][piece.mask > 0])


def fitted(mask: Pixels) -> Pixels:
    height, width = mask.shape
    scale = min((SIDE - 2) / max(height, width), MOST_ENLARGEMENT)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    picture, x, y = np.zeros((SIDE, SIDE), np.uint8), (SIDE - size[0]) // 2, (SIDE - size[1]) // 2
    picture[y : y + size[1], x : x + size[0]] = cv2.resize(mask * 255, size, interpolation=cv2.INTER_AREA)
    return picture


def label(scan: Scan, piece: Piece, ink_by_owner: Pixels) -> tuple[str, Placed | None] | None:
    counts = np.bincount(owners_of(scan, piece))
    if (owner := int(counts.argmax())) == 0:
        return alphabet.SPECK, None
    part = scan.parts[owner - 1]
    share = min(counts[owner] / counts.sum(), counts[owner] / ink_by_owner[owner])
    # The dot of an i is little of its ink, but much of its height.
    lacks_height = part.height * scan.scale - piece.mask.shape[0] > 0.2 * part.size * scan.scale
    if part.symbol == alphabet.BAR and counts[owner] > WHOLE * counts.sum() and piece.mask.shape[1] > EM / 4:
        return part.symbol, part
    if share < BROKEN or (lacks_height and share < 0.97):
        return alphabet.NOT_ONE, None
    return (part.symbol, part) if share > WHOLE else None


def samples_of(seed: int) -> Pixels:
    chance = random.Random(seed)
    family = Family(chance)
    setter = Typesetter(family, chance)
    scan = draw(setter.page(4, 18).parts, EM * 2 ** chance.gauss(0, 0.2), setter.rule, chance)
    degrade(scan, chance.random() < (0.9 if family.is_old else 0.35), chance)
    context = cv2.resize(
        scan.ink * 255, None, fx=1 / CONTEXT_SHRINK, fy=1 / CONTEXT_SHRINK, interpolation=cv2.INTER_AREA
    )
    context = np.pad(context, SIDE // 2 + 1)[1:, 1:]
    ink_by_owner = np.bincount(scan.owners[scan.ink > 0])
    samples = []
    for piece in pieces_of(scan, chance):
        if piece is None or piece.mask.size < 4 or not (labelled := label(scan, piece, ink_by_owner)):
            continue
        (symbol, part), (height, width) = labelled, piece.mask.shape
        if symbol == alphabet.NOT_ONE and chance.random() < 0.4:  # There are more than enough.
            continue
        x, y = (piece.x + width // 2) // CONTEXT_SHRINK, (piece.y + height // 2) // CONTEXT_SHRINK
        pictures = fitted(piece.mask), context[y : y + SIDE, x : x + SIDE]
        place = (0.0, 0.0)
        if part:
            drop = scan.top + part.baseline * scan.scale - (piece.y + height)
            place = drop / EM, np.log(scan.scale / EM)
        samples.append(
            (
                pictures,
                np.log([width / EM, height / EM]),
                alphabet.ALPHABET.index(symbol),
                part.level if part else -1,
                place,
            )
        )
    return np.array(samples, SAMPLE)

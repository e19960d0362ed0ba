"""Makes up formulas and sets them, roughly as TeX or a compositor would. Lengths are in ems, and y runs down."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import alphabet
import numpy as np
from fonts import EM, Family, Glyph

AXIS = -0.25
FUNCTIONS = "sin cos tan log ln exp lim max min sec cot det tr Tr sup sinh cosh arc mod Re Im"
WORDS = "if and or the of for where then let is we by to in so that with when Hence Since Then Ans"
LETTERS = {
    "".join(alphabet.styled("ITALIC", letter) for letter in "xxxxyyyaaabbcddnnmtuzf"): 22,
    "".join(alphabet.ITALIC): 36,
    alphabet.GREEK: 14,
    alphabet.GREEK_CAPITALS: 4,
    alphabet.OPERANDS: 3,
    alphabet.ROMAN: 5,
    alphabet.SCRIPT + alphabet.BLACKBOARD: 4,
    "".join(alphabet.BOLD): 3,
}
BLACK = np.full((EM, EM), 255, np.uint8)


@dataclass(frozen=True)
class Placed:
    symbol: str
    glyph: Glyph
    left: float
    top: float
    width: float
    height: float
    baseline: float
    size: float
    level: int  # 0 in the line, 1 for a script, and 2 for a script of that.
    overhang: float = 0  # Of a radical: the length of its bar.


@dataclass
class Box:
    parts: list[Placed] = field(default_factory=list)
    width: float = 0

    @property
    def top(self) -> float:
        return min(part.top for part in self.parts)

    @property
    def bottom(self) -> float:
        return max(part.top + part.height for part in self.parts)

    def add(self, other: "Box", x: float, y: float = 0) -> "Box":
        self.parts += [
            replace(part, left=part.left + x, top=part.top + y, baseline=part.baseline + y)
            for part in other.parts
        ]
        self.width = max(self.width, x + other.width)
        return self

    def centre(self, other: "Box", y: float) -> "Box":
        return self.add(other, (self.width - other.width) / 2, y)


class Typesetter:
    def __init__(self, family: Family, chance: random.Random) -> None:
        self.family, self.chance, self.between = family, chance, chance.uniform
        loose = float(family.is_old)
        self.sizes = [1, 0.7 - loose * self.between(0, 0.15), 0.5 - loose * self.between(0, 0.08)]
        self.tracking = self.between(-0.04, 0.02 + 0.06 * loose)
        self.operator_space = 0.24 + loose * self.between(-0.2, 0.15)
        self.raised = 0.39 + loose * self.between(-0.12, 0.08)
        self.rule = 0.04 + loose * self.between(-0.01, 0.025)
        self.sign_scale = 1 + loose * self.between(-0.15, 0.3)
        self.wobble = 0.004 + 0.012 * loose

    def often(self, odds: float) -> bool:
        return self.chance.random() < odds

    def row(self, boxes: Iterable[Box], gap: float = 0) -> Box:
        row = Box()
        for box in boxes:
            row.add(box, row.width + gap * bool(row.parts))
        return row

    def symbol(self, symbol: str, level: int, space: float = 0) -> Box:
        glyph, size = self.family.glyph(symbol, level > 0), self.sizes[level]
        is_sign = symbol in alphabet.BINARY + alphabet.RELATIONS and symbol not in ":/"
        scale = size * (self.sign_scale if is_sign else 1)
        wide = scale * (self.between(1, 1.15) if level else 1)
        baseline = self.chance.gauss(0, self.wobble)
        top = baseline + AXIS * (size - scale) + glyph.top * scale
        space *= level == 0
        part = Placed(
            symbol,
            glyph,
            space + glyph.left * wide,
            top,
            glyph.width * wide,
            glyph.height * scale,
            baseline,
            size,
            level,
        )
        advance = max(glyph.advance, glyph.left + glyph.width - self.between(0, 0.1))
        return Box([part], (advance + self.tracking + self.chance.gauss(0, self.wobble)) * wide + 2 * space)

    def tall(
        self, symbol: str, height: float, level: int, middle: float | None = None, wide: float = 1
    ) -> Box:
        size = self.sizes[level]
        glyph = self.family.glyph(symbol, height=height / size)
        width = glyph.width * size * wide * (self.between(0.9, 1.4) if self.family.is_old else 1)
        top = (AXIS * size if middle is None else middle) - height / 2
        return Box([Placed(symbol, glyph, 0.07, top, width, height, 0, size, level)], width + 0.14)

    def bar(self, width: float, y: float, level: int) -> Box:
        return Box(
            [
                Placed(
                    alphabet.BAR,
                    Glyph(BLACK, 0, 0, 1),
                    0,
                    y - self.rule / 2,
                    width,
                    self.rule,
                    0,
                    self.sizes[level],
                    level,
                )
            ],
            width,
        )

    def word(self, word: str, level: int, italic: bool = False) -> Box:
        return self.row(self.symbol(alphabet.styled("ITALIC", c) if italic else c, level) for c in word)

    def letter(self, level: int) -> Box:
        box = self.symbol(
            self.chance.choice(self.chance.choices(list(LETTERS), list(LETTERS.values()))[0]), level
        )
        if self.often(0.07):
            [mark] = self.symbol(self.chance.choice(list(alphabet.ACCENTS)), level).parts
            left, top = (
                (box.width - mark.width) / 2 + self.between(0, 0.1),
                box.top - mark.height - self.between(0.06, 0.13),
            )
            box.parts.append(replace(mark, left=left, top=top))
        return box

    def number(self, level: int) -> Box:
        digits = self.chance.choices("0112223" + alphabet.DIGITS, k=self.chance.choice([1, 1, 1, 1, 2, 2, 4]))
        if len(digits) > 2 and self.often(0.4):
            digits[1] = "."
        return self.word("".join(digits), level)

    def scripted(self, base: Box, level: int, odds: float = 0.25) -> Box:
        x, size, inner = base.width, self.sizes[level], min(level + 1, 2)
        high, low = (
            min(-self.raised * size, base.top + 0.35),
            max(self.between(0.12, 0.24) * size, base.bottom - 0.1),
        )
        if self.often(odds / 6):
            primes = self.word("′" * self.chance.choice([1, 1, 2]), inner)
            base.add(primes, x, -self.between(0.7, 0.8) * size - primes.top)
        elif self.often(odds / (1 + 2 * level)):
            base.add(self.script(inner), x + self.between(-0.02, 0.05), high)
        if self.often(odds / (1 + 2 * level)):
            base.add(self.script(inner), x - self.between(0, 0.08), low)
        return base

    def script(self, level: int) -> Box:
        kind = self.chance.random()
        if kind < 0.4:
            return self.symbol(self.chance.choice("0112222333" + alphabet.DIGITS), level)
        if kind < 0.48:
            return self.symbol(self.chance.choice("∗†°+−∞±"), level)
        if kind < 0.55:
            return self.row([self.symbol("−", level), self.number(level)])
        return self.letter(level) if kind < 0.78 else self.expression(level, 2, 2)

    def fraction(self, level: int, depth: int) -> Box:
        is_small = level > 0 or self.often(0.3)
        inner = min(level + is_small, 2)
        over, under = (
            self.number(inner)
            if self.often(0.35)
            else self.expression(inner, depth + 1, 1 if is_small else 2)
            for _ in range(2)
        )
        axis, clear = AXIS * self.sizes[level], self.between(0.05, 0.12 if is_small else 0.3)
        box = self.bar(max(over.width, under.width) + self.between(-0.03, 0.1), axis, level)
        box.centre(over, axis - clear - over.bottom).centre(
            under, axis + clear - min(under.top, -0.6 * self.sizes[inner])
        )
        return Box(width=box.width + 0.24).centre(box, 0)

    def fenced(self, level: int, depth: int) -> Box:
        inside = self.expression(level, depth + 1, 3)
        pair = self.chance.choices(alphabet.BRACKETS, [12, 3, 2, 2, 1, 0.5])[0]
        height = max(inside.bottom - inside.top, self.between(1.2, 3.2) * self.often(0.1))
        left, right = (self.tall(c, height, level) if height > 1.3 else self.symbol(c, level) for c in pair)
        return self.scripted(self.row([left, inside, right]), level)

    def root(self, level: int, depth: int) -> Box:
        inside = self.expression(level, depth + 1, self.chance.choice([1, 1, 2]))
        top, bottom = inside.top - self.between(0.08, 0.22), max(inside.bottom + 0.05, 0.15)
        [sign] = self.tall("√", bottom - top, level, (top + bottom) / 2).parts
        x = sign.left + sign.width
        if self.family.is_old and self.often(0.3):  # The bar is a piece of type of its own.
            return (
                Box([sign])
                .add(self.bar(inside.width, top - self.between(0, 0.08), level), x + 0.06)
                .add(inside, x)
            )
        return Box([replace(sign, overhang=inside.width)]).add(inside, x)

    def big(self, level: int) -> Box:
        symbol, is_display = self.chance.choices(alphabet.BIG, [4, 1.5, 5, 0.7])[0], self.often(0.7)
        is_integral = symbol in "∫∮"
        height = self.sizes[level] * (self.between(1.8, 2.5) if is_integral else 1.4) if is_display else 1.08
        wide = self.between(1, 1.6) if is_integral and self.family.is_old else 1
        box = self.tall(symbol, height, level, wide=wide)
        if is_integral or not is_display:
            box.width -= is_integral * self.between(0, 0.35) * box.width
            return self.scripted(box, level, 0.4)
        top, bottom, over, under = box.top, box.bottom, self.script(1), self.expression(1, 2, 2)
        box.centre(under, bottom + 0.15 - under.top)
        return box.centre(over, top - 0.15 - over.bottom) if self.often(0.6) else box

    def function(self, level: int) -> Box:
        name = self.word(self.chance.choice(FUNCTIONS.split()), level)
        return self.row([self.scripted(name, level, 0.12), self.letter(level)], self.between(0.05, 0.3))

    def factor(self, level: int, depth: int) -> Box:
        room = 1 / (1 + 4 * depth) if depth < 3 else 0
        kinds: list[tuple[float, Callable[[], Box]]] = [
            (50, lambda: self.scripted(self.letter(level), level)),
            (15, lambda: self.scripted(self.number(level), level, 0.04)),
            (10 * room, lambda: self.fraction(level, depth)),
            (13 * room, lambda: self.fenced(level, depth)),
            (4 * room, lambda: self.root(level, depth)),
            (4 * room * (level == 0), lambda: self.big(level)),
            (5 * (level == 0), lambda: self.function(level)),
            (1, lambda: self.word(self.chance.choice([".", "·"]) * 3, level)),
        ]
        return self.chance.choices([make for _, make in kinds], [weight for weight, _ in kinds])[0]()

    def expression(self, level: int, depth: int, most_terms: int) -> Box:
        boxes = [self.symbol("−", level)] if self.often(0.08) else []
        for term in range(self.chance.randint(1, most_terms)):
            if term and self.often(0.15):
                boxes += [self.symbol(",", level), Box(width=0.17 * (level == 0))]
            elif term:
                signs = self.chance.choices(
                    ["+−", "=", alphabet.BINARY, alphabet.RELATIONS], [10, 4, 3, 3 - depth / 2]
                )[0]
                boxes.append(self.symbol(self.chance.choice(signs), level, self.operator_space))
            boxes += [self.factor(level, depth) for _ in range(self.chance.choice([1, 1, 1, 2, 2]))]
        return self.row(boxes)

    def line(self, width: float) -> Box:
        line = Box()
        while line.width < width:
            kind = self.chance.random()
            if kind < 0.62:
                item = self.expression(0, 0, 4)
            elif kind < 0.94:
                words = WORDS.split()
                made_up = "".join(self.chance.choices(alphabet.ROMAN, k=3))
                item = self.word(
                    self.chance.choice([made_up, *words[::2]] if self.often(0.5) else words),
                    0,
                    self.often(0.1),
                )
            else:
                item = self.symbol(self.chance.choice(alphabet.BOXES), 0, 0.2)
            if self.often(0.35):
                item = self.row([item, self.symbol(self.chance.choice(",,,...;;!%&?’-—:"), 0)])
            line.add(item, line.width + self.chance.choice([0.3, 0.3, 0.5, 1, 2.5]))
        return line

    def page(self, lines: int, width: float) -> Box:
        page = self.line(width)
        for _ in range(lines - 1):
            line = self.line(width)
            page.add(line, 0, page.bottom - line.top + self.chance.choice([0.1, 0.3, 0.6, 1.5]))
        return page

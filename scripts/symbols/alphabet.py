"""What the classifier can name. A letter's style is part of its character, as in Unicode's mathematical alphabets."""

import string
import unicodedata


def styled(style: str, letter: str) -> str:
    """Some of those letters have older places, under other names."""
    name = unicodedata.name(letter).split(" ", 1)[1].replace("LETTER ", "")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return "ℎ"


ROMAN = string.ascii_letters
DIGITS = string.digits
ITALIC = {styled("ITALIC", letter): letter for letter in ROMAN}
BOLD = {styled("BOLD", letter): letter for letter in ROMAN}
SCRIPT = "".join(styled("SCRIPT", letter) for letter in string.ascii_uppercase)
BLACKBOARD = "".join(styled("DOUBLE-STRUCK", letter) for letter in "CENPQRZ")
GREEK = "αβγδϵεζηθϑκλμνξπρστϕφχψω"
GREEK_CAPITALS = "ΓΔΘΛΞΠΣΦΨΩ"
OPERANDS = "∞∂∇ℓℏ∀∃∅ℜℑ∠△"
BINARY = "+−±∓×÷·∘∗⊗⊕∧∨∪∩/"
RELATIONS = "=<>≤≥≦≧≠≡∼≃≈≅∝∈∉⊂⊆⊃→←↔⇒⇔↦≪≫⊥:∴"
BRACKETS = ["()", "[]", "{}", "||", "⟨⟩", "‖‖"]
BIG = "∑∏∫∮"
MARKS = ",.;!′†°%&?’-—"
ACCENTS = {"ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˙": "\u0307", "¨": "\u0308", "\u20d7": "\u20d7"}
BOXES = "☐☒☑✓✗○◉"

NOT_ONE = "\ufffd"  # A part of a symbol, or parts of several.
SPECK = "░"
BAR = "─"  # Of a fraction, or over several symbols.

ALPHABET = "".join(
    dict.fromkeys(
        "".join([NOT_ONE, SPECK, BAR, "√", ROMAN, DIGITS, *ITALIC, *BOLD, SCRIPT, BLACKBOARD, GREEK])
        + "".join([GREEK_CAPITALS, OPERANDS, BINARY, RELATIONS, *BRACKETS, BIG, MARKS, *ACCENTS, BOXES])
    )
)

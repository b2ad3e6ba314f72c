"""A game of two as an array of pixels, which is what Gymnasium's recorders take."""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

from ._native import Position

Colour = tuple[int, int, int]

# The picture is drawn on a coarse grid, and each cell becomes a square of this many pixels.
SCALE = 4
WIDTH = 128
HEIGHT = 64
ROW_HEIGHT = 10
MARGIN = 3
# Bars and dice start here, after each row's word and number.
CONTENT_LEFT = 48
DIE_SIZE = 5

BACKGROUND = (24, 26, 27)
INK = (235, 235, 228)
TRACK = (62, 66, 68)
TURN_BRAINS = (232, 140, 170)
DIE_COLOURS = {"green": (70, 170, 80), "yellow": (235, 200, 50), "red": (215, 60, 55)}
OTHER_DIE = (150, 160, 200)

# Each character is five rows of three cells, and each octal digit is one row.
GLYPHS = {
    "0": "75557", "1": "26227", "2": "71747", "3": "71717", "4": "55711", "5": "74717", "6": "74757", "7": "71111",
    "8": "75757", "9": "75717", "A": "25755", "B": "65656", "C": "34443", "E": "74647", "F": "74644", "H": "55755",
    "I": "72227", "L": "44447", "N": "65555", "O": "25552", "P": "65644", "R": "65655", "S": "34216", "T": "72222",
    "U": "55557", "V": "55552", "Y": "55222",
}  # fmt: skip


def picture(score: int, rival: int, target: int, position: Position | None) -> NDArray[numpy.uint8]:
    """Both scores as bars up to the target and, while the game goes on, the turn's dice by their colours."""
    canvas = numpy.full((HEIGHT, WIDTH, 3), BACKGROUND, numpy.uint8)
    rows = [canvas[top:] for top in range(MARGIN, HEIGHT - DIE_SIZE, ROW_HEIGHT)]
    turn_brains = position.brains if position else 0
    _label(rows[0], "YOU", score)
    _bar(rows[0], [(target, TRACK), (score + turn_brains, TURN_BRAINS), (score, INK)], target)
    _label(rows[1], "RIVAL", rival)
    _bar(rows[1], [(target, TRACK), (rival, INK)], target)

    if position is not None:
        groups = [
            ("BRAINS", position.brains, position.brain_dice),
            ("SHOTS", position.shotguns, position.shotgun_dice),
            ("FEET", position.feet, position.feet_dice),
            ("CUP", sum(position.cup.values()), position.cup),
        ]
        for row, (word, count, dice) in zip(rows[2:], groups, strict=True):
            _label(row, word, count)
            _dice(row, dice)
    return canvas.repeat(SCALE, axis=0).repeat(SCALE, axis=1)


def _label(row: NDArray[numpy.uint8], word: str, number: int) -> None:
    for place, character in enumerate(f"{word:<6}{number:>4}"):
        left = MARGIN + 4 * place
        for line, digit in enumerate(GLYPHS.get(character, "")):
            is_inked = [bit == "1" for bit in f"{int(digit):03b}"]
            row[line, left : left + 3][is_inked] = INK


def _bar(row: NDArray[numpy.uint8], layers: Sequence[tuple[int, Colour]], target: int) -> None:
    """Each layer is a number of brains, and is drawn over those before it."""
    full_length = WIDTH - MARGIN - CONTENT_LEFT
    for brains, colour in layers:
        length = full_length * min(brains, target) // target
        row[:DIE_SIZE, CONTENT_LEFT : CONTENT_LEFT + length] = colour


def _dice(row: NDArray[numpy.uint8], dice: dict[str, int]) -> None:
    """Dice that do not fit are cut off. The row's number still counts them."""
    colours = [DIE_COLOURS.get(name, OTHER_DIE) for name, count in dice.items() for _ in range(count)]
    for place, colour in enumerate(colours):
        left = CONTENT_LEFT + (DIE_SIZE + 1) * place
        row[:DIE_SIZE, left : left + DIE_SIZE] = colour

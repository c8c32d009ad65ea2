"""The ways of drawing cells as characters, from the closest to the furthest."""

from dataclasses import dataclass

from fragata_shared.messages import MAX_ZOOM


@dataclass(frozen=True)
class Scale:
    #: By the number whose bits are a glyph's dots, read row by row.
    glyphs: tuple[str, ...]
    dot_rows: int = 1
    dot_cols: int = 1
    #: The side of the square of cells that one dot stands for.
    block: int = 1

    @property
    def rows(self) -> int:
        """Rows of cells in a glyph."""
        return self.dot_rows * self.block

    @property
    def cols(self) -> int:
        return self.dot_cols * self.block

    @property
    def width(self) -> int:
        """Characters in a glyph."""
        return len(self.glyphs[0])

    def room(self, width: int, height: int) -> tuple[int, int]:
        """The rows and columns of cells that fit in so many characters."""
        return max(1, height) * self.rows, max(1, width // self.width) * self.cols


def _braille(dots: int) -> str:
    unicode_order = (0, 3, 1, 4, 2, 5, 6, 7)
    pattern = sum(1 << bit for place, bit in enumerate(unicode_order) if dots >> place & 1)
    return chr(0x2800 + pattern) if dots else " "


_BRAILLE = tuple(map(_braille, range(256)))
WHOLE = Scale(("· ", "██"))
SCALES = (WHOLE, Scale(tuple(" ▀▄█"), 2), *(Scale(_BRAILLE, 4, 2, 2**power) for power in range(9)))
TEXT_SCALES = (Scale(("- ", "x ")), Scale(("-", "x")))
_BLOCKS = [2**zoom for zoom in range(MAX_ZOOM + 1)]
PLANE_SCALES = (*SCALES[:2], *(Scale(_BRAILLE, 4, 2, block) for block in _BLOCKS))
PLANE_TEXT_SCALES = (TEXT_SCALES[0], *(Scale(("-", "x"), block=block) for block in _BLOCKS))

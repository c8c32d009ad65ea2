"""QR codes drawn with text."""

from functools import lru_cache

#: Not the theme's black and white, which may be anything.
INK, PAPER = "#000000", "#ffffff"
MARGIN = 2
#: A longer link's code would be wider than a terminal, so it gets none.
LONGEST_LINK = 200


def qr_modules(link: str) -> list[list[bool]]:
    """Rows of squares, true where dark, with the light margin that a scanner needs."""
    import segno

    if len(link) > LONGEST_LINK:
        return []
    code = segno.make(link, error="l", micro=False)
    return [[bool(dark) for dark in row] for row in code.matrix_iter(border=MARGIN)]


@lru_cache(maxsize=4)
def qr_lines(link: str) -> list[str]:
    """Two rows a line. The blocks are the light squares: draw them in PAPER on INK."""
    rows = qr_modules(link)
    if rows:
        rows.append([False] * len(rows))  # the side is always odd
    return [
        "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]

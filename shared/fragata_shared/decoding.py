"""Users' files as text, however their editor saved them."""

#: More candidates make the guess worse: Mac Roman and DOS are often preferred for Windows' Spanish.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(data: bytes) -> str:
    """The name of the codec that reads `data`, which must not end in mid-character."""
    from charset_normalizer import from_bytes  # takes a tenth of a second

    # UTF-16 with no mark is no candidate, since the library would take “bañera” in Windows-1252 for it.
    if b"\0" in data[:2] and any(data[:2]):
        return "utf_16_le" if data[0] else "utf_16_be"
    best = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"  # a grid of dashes looks like no language


def decode_text(data: bytes) -> str:
    """Never fails. Every line ends in a bare line feed."""
    text = data.decode(encoding_of(data), errors="replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

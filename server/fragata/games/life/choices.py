"""What `fragata life run` can show and save."""

from typing import Literal

Show = Literal["all", "step", "ends", "last", "none"]

#: The format that `--out` writes, by the file's extension.
FORMS = {".rle": "rle", ".mc": "mc", ".cells": "cells", ".txt": "grid", ".png": "png", ".gif": "gif"}

#: The most turns on a board, and on the endless plane.
MAX_TURNS, MAX_PLANE_TURNS = 2**40, 10**30
#: Megabytes for the plane, unless `--memory` says otherwise.
MEMORY = 1024

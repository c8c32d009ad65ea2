"""What `fragata life run` can show and save."""

from typing import Literal

Show = Literal["all", "step", "ends", "last", "none"]

#: The format that `--out` writes, by the file's extension.
FORMS = {".rle": "rle", ".cells": "cells", ".txt": "grid", ".png": "png", ".gif": "gif"}

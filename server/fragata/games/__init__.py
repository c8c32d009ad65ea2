"""The built-in games as plug-ins: each joins its rules, its boards, its settings and its subcommands."""

from importlib.util import find_spec
from pathlib import Path

_client = find_spec("fragata_client")  # found, not imported: that would slow every run of the command
assert _client and _client.origin
CLIENT = Path(_client.origin).parent

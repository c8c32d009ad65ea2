"""The server. Its Python modules are internal: programs use its routes and messages."""

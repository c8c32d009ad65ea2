"""The Python client. What this module exports is public; `docs/python-client.md` describes it."""

from fragata_client.client import Client
from fragata_client.connection import Connection
from fragata_client.following import Following
from fragata_client.reconnecting import Link
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import Chat, Notice, Presence, State, Window
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import Tournament

__all__ = [
    "Chat",
    "Client",
    "Connection",
    "Following",
    "Link",
    "Notice",
    "Picture",
    "Presence",
    "Refusal",
    "State",
    "Tournament",
    "Window",
    "WindowPicture",
]

"""The Python client. What this module exports is public; `docs/python-client.md` describes it."""

from fragata_client.client import Client
from fragata_client.connection import Connection, Link
from fragata_shared.frames import Picture
from fragata_shared.messages import Chat, Notice, Presence, State
from fragata_shared.refusal import Refusal

__all__ = ["Chat", "Client", "Connection", "Link", "Notice", "Picture", "Presence", "Refusal", "State"]

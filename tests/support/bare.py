"""A TCP connection that sends exactly what a test says, and reads only when told to."""

import asyncio
import json
import re
import socket
import struct
from urllib.parse import urlsplit

UPGRADE = (
    "GET /api/rooms/{code}/ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def _head(method, path, token, more=""):
    bearer = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{bearer}{more}\r\n".encode()


def get(path, token=None):
    return _head("GET", path, token)


def post(path, size, token=None):
    """Without the body."""
    return _head("POST", path, token, f"Content-Length: {size}\r\n")


def frame_head(size):
    """Of a text message, with a mask that changes nothing."""
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BQ", 0xFF, size)
    return b"\x81" + length + bytes(4)


class Bare:
    @classmethod
    async def open(cls, stack, url, data):
        self = cls()
        self.socket, self._read = stack.enter_context(socket.socket()), b""
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.setblocking(False)
        await asyncio.get_running_loop().sock_connect(self.socket, ("127.0.0.1", urlsplit(url).port))
        await self.send(data)
        return self

    async def send(self, data):
        await asyncio.get_running_loop().sock_sendall(self.socket, data)

    async def receive(self):
        """Some bytes, or none once the link has ended."""
        try:
            return await asyncio.get_running_loop().sock_recv(self.socket, 4096)
        except ConnectionError:
            return b""

    async def read_until(self, end):
        while end not in self._read:
            await self._read_more()
        before, _, self._read = self._read.partition(end)
        return before

    async def answer(self):
        """A response's status, and its body if that is JSON. Any other body is left unread."""
        head = (await self.read_until(b"\r\n\r\n")).decode()
        status, size = int(head.split()[1]), int(re.search(r"Content-Length: (\d+)", head)[1])
        if "application/json" not in head:
            return status, None
        while len(self._read) < size:
            await self._read_more()
        body, self._read = self._read[:size], self._read[size:]
        return status, json.loads(body)

    async def _read_more(self):
        if not (data := await self.receive()):
            raise ConnectionResetError(self._read[-200:])
        self._read += data

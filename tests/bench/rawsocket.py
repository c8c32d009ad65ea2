"""A WebSocket client light enough that thousands of them leave the server the slower side."""

import asyncio
import struct

TEXT, BINARY, PING, PONG = 1, 2, 9, 10
# A mask that is not zero, so that no server can skip unmasking.
MASK, MASKED = b"\1\1\1\1", bytes(byte ^ 1 for byte in range(256))


class RawSocket(asyncio.Protocol):
    """Calls `heard(socket, kind, payload)` for each message. With no request, it is plain TCP."""

    def __init__(self, request, heard):
        self.request, self.heard, self.buffer = request, heard, b""
        self.upgraded = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport = transport
        if self.request:
            transport.write(self.request)
        else:
            self.upgraded.set_result(None)

    def send(self, payload, kind=BINARY):
        size = len(payload)
        head = (
            bytes([0x80 | kind, 0x80 | size]) if size < 126 else struct.pack("!BBH", 0x80 | kind, 0xFE, size)
        )
        self.transport.write(head + MASK + payload.translate(MASKED))

    def data_received(self, data):
        data, at = self.buffer + data, 0
        if not self.upgraded.done():
            if b"\r\n\r\n" not in data:
                self.buffer = data
                return
            assert b" 101 " in data[:20], data
            at = data.index(b"\r\n\r\n") + 4
            self.upgraded.set_result(None)
        while len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            kind, payload, at = data[at] & 15, data[start : start + size], start + size
            if kind == PING:
                self.send(payload, PONG)
            else:
                self.heard(self, kind, payload)
        self.buffer = data[at:]


async def open_socket(port, path, heard, subprotocol=None):
    lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{port}", "Upgrade: websocket", "Connection: Upgrade"]
    lines += ["Sec-WebSocket-Key: ZnJhZ2F0YSBiZW5jaG1hcg==", "Sec-WebSocket-Version: 13"]
    lines += [f"Sec-WebSocket-Protocol: {subprotocol}"] if subprotocol else []
    request = path and ("\r\n".join(lines) + "\r\n\r\n").encode()
    loop = asyncio.get_running_loop()
    _, socket = await loop.create_connection(lambda: RawSocket(request, heard), "127.0.0.1", port)
    await socket.upgraded
    return socket

"""Serves the browser client."""

import gzip
import hashlib
import io
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from aiohttp import web

from fragata_shared.refusal import Refusal

#: Not `mimetypes`, which on Windows can call JavaScript plain text.
TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".txt": "text/plain",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".woff2": "font/woff2",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
}
MAX_QR = 300

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; font-src 'self'; media-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # An unlisted room's address is its only key.
    "Referrer-Policy": "same-origin",
}


class Pages:
    """Files are served under a hash of them all: browsers keep them for good and never mix versions."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._packed: dict[str, bytes] = {}

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256()
        for name in sorted(self._files):
            digest.update(name.encode() + self._files[name])
        return digest.hexdigest()[:12]

    def page(self, root: str, status: int = 200, name: str = "index.html") -> web.Response:
        """`root` leads from its address to the server's, which may be under any sub-path."""
        if name not in self._files:
            raise web.HTTPNotFound
        html = self._files[name].replace(b"{static}", f"{root}static/{self.version}".encode())
        return web.Response(body=html, status=status, content_type="text/html", charset="utf-8")

    def asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        kind = TYPES.get(PurePosixPath(name).suffix.lower())
        if request.match_info["version"] != self.version or name not in self._files or not kind:
            raise web.HTTPNotFound
        data = self._files[name]
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            if name not in self._packed:
                self._packed[name] = gzip.compress(data)
            data, headers["Content-Encoding"] = self._packed[name], "gzip"
        return web.Response(body=data, headers=headers, content_type=kind, charset="utf-8")


async def secure(request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers.update(SECURITY_HEADERS)
        response.headers.setdefault("Cache-Control", "no-cache")


@lru_cache(64)  # a class asks for the same one
def qr_code(link: str) -> bytes:
    import segno

    if not 0 < len(link) <= MAX_QR:
        raise Refusal("bad_message", "bad_link", "A link has from 1 to {limit} characters.", limit=MAX_QR)
    svg = io.BytesIO()
    mask = None if link.isascii() else 0  # trying all eight takes a tenth of a second on a long one
    segno.make(link, micro=False, mask=mask).save(svg, kind="svg", light="#fff", border=3, omitsize=True)
    return svg.getvalue()

"""Who the host is. The page trades a link, or the admin token, for a session, and keeps only that."""

import hmac
import logging
import secrets
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, AppContext, bearer, public, reply
from fragata_server.rooms.failures import Uncertain
from fragata_shared.admin import Done, Session, SignIn
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

LINK_LASTS, SESSION_LASTS = 5 * 60, 12 * 3600
#: What each kind of secret starts with, so that neither can be used as the other.
LINK, SESSION = "fragata-link.", "fragata-session."

routes = web.RouteTableDef()


class Host(NamedTuple):
    context: AppContext
    #: The kind of key that they showed: "folder", "token", "link" or "page".
    by: str

    async def audit(self, action: str, target: str = "", detail: str = "") -> None:
        """If this cannot be stored, only the server's log has it: the action must not stop halfway."""
        club = self.context.club
        logger.info("the host acted", extra={"action": action, "target": target, "by": self.by})
        with suppress(Refusal, Uncertain):
            await club.audit.add(club.now(), self.by, action, target, detail)


HOST = web.RequestKey("host", Host)


async def signed_in(request: web.Request) -> Host:
    context, secret = request.app[CONTEXT], _secret(request)
    if not secret.startswith(SESSION):
        return _with_token_or_folder_key(request)
    # Before the limit on guesses: this cannot be guessed, and the host may share an address with a guesser.
    if not await context.club.keys.holds(secret, context.club.now()):
        context.limits.guesses.spend(request[ADDRESS])
        raise Refusal("unauthorized", "session_over", "That session has ended: sign in again.")
    return Host(context, "page")


def _secret(request: web.Request) -> str:
    return bearer(request) if "Authorization" in request.headers else ""


def _with_token_or_folder_key(request: web.Request) -> Host:
    """Only a secret makes someone the host. An address never does: behind a proxy everyone is local."""
    context, given = request.app[CONTEXT], _secret(request).encode(errors="replace")
    if hmac.compare_digest(given, context.local_key.encode()):
        return Host(context, "folder")
    context.limits.guesses.check(request[ADDRESS])
    if context.settings.admin_token and hmac.compare_digest(given, context.settings.admin_token.encode()):
        return Host(context, "token")
    context.limits.guesses.spend(request[ADDRESS])
    raise Refusal("unauthorized", "not_admin", "That needs the server's admin token.")


async def _new_secret(context: AppContext, prefix: str, lasts: int) -> tuple[str, int]:
    """The secret and when it expires. A full disk is when the host most needs to sign in."""
    secret, expires = prefix + secrets.token_urlsafe(24), context.club.now() + lasts
    # Not in a cluster, where signing everyone out on one node would miss another's memory.
    await context.club.keys.add(secret, expires, or_in_memory=not context.settings.database)
    return secret, expires


@routes.get("/admin{slash:/?}")
@public
async def page(request: web.Request) -> web.Response:
    root = "../" if request.match_info["slash"] else "./"
    response = request.app[CONTEXT].pages.page(root, name="host/index.html")
    # No other page gets a handle on this window, not even one of this server's that opened it.
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    return response


@routes.post("/api/admin/links")
async def new_link(request: web.Request) -> web.Response:
    """Not for a session, which could then make itself last for good."""
    host = _with_token_or_folder_key(request)
    secret, expires = await _new_secret(host.context, LINK, LINK_LASTS)
    await host.audit("link")
    # A browser sends nothing after the `#`, so no proxy logs it and no preview uses it up.
    return reply(SignIn(f"{host.context.listener.url_for(request)}/admin#{secret}", expires), 201)


@routes.post("/api/admin/session")
@public
async def sign_in(request: web.Request) -> web.Response:
    context, secret = request.app[CONTEXT], _secret(request)
    if not secret.startswith(LINK):
        host = _with_token_or_folder_key(request)
    elif await context.club.keys.take(secret, context.club.now()):
        host = Host(context, "link")
    else:
        context.limits.guesses.spend(request[ADDRESS])
        message = "That link has been used or has expired: `fragata admin open` prints another."
        raise Refusal("unauthorized", "link_spent", message)
    session = Session(*await _new_secret(context, SESSION, SESSION_LASTS))
    await host.audit("sign_in")
    return reply(session, 201)


@routes.delete("/api/admin/session")
async def sign_out(request: web.Request) -> web.Response:
    """A session ends itself. The admin token or the folder's key ends them all, and every link."""
    host = request[HOST]
    club = host.context.club
    if host.by == "page":
        await club.keys.take(_secret(request), club.now())
    else:
        await club.keys.clear()
    await host.audit("sign_out" if host.by == "page" else "sign_out_all")
    return reply(Done(1))

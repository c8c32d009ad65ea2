"""The system's limit on open files, which is also its limit on sockets."""

import contextlib
import logging
import sys

logger = logging.getLogger(__name__)

#: For the database, and for HTTP connections that are not sockets.
SPARE = 500


def raise_descriptor_limit(sockets: int) -> None:
    """Raise it as far as this process may, and say if that is too few."""
    if sys.platform == "win32":
        return
    import resource

    wanted = sockets + SPARE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in (hard, wanted, 10_240):  # macOS reports no hard limit, yet refuses high ones
        with contextlib.suppress(ValueError, OSError):
            if limit > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                soft = limit
    if 0 <= soft < wanted:
        logger.warning("the system allows %d open files, too few for %d sockets", soft, sockets)

"""Repeats static files from memory: a class that joins asks for the same fifteen, 32 times over."""

from typing import Any

from django.conf import settings
from django.middleware.gzip import re_accepts_gzip

# With any of these, the reply may be something other than the whole file.
CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}


class RepeatingStaticFiles:
    """ASGI middleware. The first reply for each file is Django's, and later ones need no thread or gzip."""

    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.replies: dict[tuple[str, str, bool], tuple[dict[str, Any], bytes]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if not _always_the_same(scope) or CONDITIONS & headers.keys():
            await self.pages(scope, receive, send)
            return
        encodings = headers.get(b"accept-encoding", b"").decode("latin-1")
        key = scope["scheme"], scope["path"], bool(re_accepts_gzip.search(encodings))
        if not (reply := self.replies.get(key)):
            # One value for each header, or Django could read them otherwise than the key does.
            reply = await self._fetch(scope | {"headers": list(headers.items())}, receive)
            if reply[0]["status"] == 200:
                self.replies[key] = reply
        await send(reply[0])
        await send({"type": "http.response.body", "body": reply[1]})

    async def _fetch(self, scope: Any, receive: Any) -> tuple[dict[str, Any], bytes]:
        messages = []

        async def keep(message: dict[str, Any]) -> None:
            messages.append(message)

        await self.pages(scope, receive, keep)
        return messages[0], b"".join(each.get("body", b"") for each in messages[1:])


def _always_the_same(scope: Any) -> bool:
    may_be_redirected = settings.SECURE_SSL_REDIRECT and scope["scheme"] != "https"
    static = scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL)
    return static and not may_be_redirected and not settings.DEBUG

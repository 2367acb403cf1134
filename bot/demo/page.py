"""Adds to the preview's page. It was made for inspecting a message, not for following a game."""

from importlib.resources import files

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{(files(__package__) / name).read_text('utf-8')}"
        return response


def adapt(preview: Preview, port: int) -> Preview:
    # simcord has no hook for this, which is one reason why its version is pinned.
    preview._server = _Server(preview, port)
    return preview

"""The playground, the API page and the verify link."""

from starlette.responses import Response

from emberwheel.web.calls import Calls
from emberwheel.web.exchange import Exchange, Handler, Route, open_route
from emberwheel.web.pages.files import page, static_file
from emberwheel.web.pages.verify_link import verify_route


def page_routes(calls: Calls) -> list[Route]:
    return [
        open_route("/", _page("playground.html")),
        open_route("/docs", _page("docs.html")),
        open_route("/static/*", static_file),
        verify_route(calls),
    ]


def _page(name: str) -> Handler:
    async def handle(_: Exchange) -> Response:
        return page(name)

    return handle

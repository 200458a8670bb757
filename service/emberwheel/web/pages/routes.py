"""The playground, the API page and the verify link."""

from starlette.responses import Response

from emberwheel.web.calls import Calls
from emberwheel.web.exchange import Exchange, Handler, Route, json_response, open_route
from emberwheel.web.pages.files import page, static_file


def page_routes(calls: Calls) -> list[Route]:
    async def verify_link(exchange: Exchange) -> Response:
        verify = calls.service.operations["receipts/verify"]
        given = {name: value for name, value in exchange.query().items() if name == "receipt"}
        return json_response(calls.begin(exchange).perform(verify, given))

    return [
        open_route("/docs", _page("docs.html")),
        open_route("/static/*", static_file),
        Route("/v1/receipts", {"GET": verify_link}, keyed=False),
    ]


def _page(name: str) -> Handler:
    async def handle(_: Exchange) -> Response:
        return page(name)

    return handle

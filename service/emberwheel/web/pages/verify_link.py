"""`/v1/receipts`: a verification as JSON for a program, and as a page for a person."""

import re

from starlette.responses import Response

from emberwheel.audit.receipts import open_receipt
from emberwheel.audit.tokens import compact
from emberwheel.base.errors import EmberwheelError, MethodNotAllowed
from emberwheel.operations.operation import MAX_BODY
from emberwheel.web.calls import Calls
from emberwheel.web.exchange import Exchange, Route, json_response, problem_response, read_form
from emberwheel.web.pages.files import html_response
from emberwheel.web.pages.receipt_page import blank_page, genuine_page, invalid_page

_IN_A_LINK = re.compile(r"[?&]receipt=([\w.-]*)")
# Chat apps fetch a link's preview without asking for HTML.
_PREVIEWER = re.compile(
    rb"Discordbot/|Slackbot-LinkExpanding|TelegramBot|WhatsApp/|facebookexternalhit"
)
_FORM = b"application/x-www-form-urlencoded"


def verify_route(calls: Calls) -> Route:
    verify = calls.service.operations["receipts/verify"]

    def page_for(exchange: Exchange, form: dict[str, str]) -> str:
        pasted = compact(form.get("receipt", ""))
        token = link[1] if (link := _IN_A_LINK.search(pasted)) else pasted
        if not token:
            return blank_page()
        found = calls.begin(exchange).perform(verify, {"receipt": token}).model_dump(mode="json")
        if not found["valid"]:
            return invalid_page(found["reason"])
        # The signed dice are shown even when today's rules can no longer replay them.
        receipt, _ = open_receipt(token, calls.service.keys.public)
        return genuine_page(receipt, found["result"], found["outcome_differs"])

    async def get(exchange: Exchange) -> Response:
        for_a_person = exchange.wants_page or _is_previewer(exchange)
        try:
            query = exchange.query()
            if for_a_person:
                response = html_response(page_for(exchange, query))
            else:
                given = {name: value for name, value in query.items() if name == "receipt"}
                response = json_response(calls.begin(exchange).perform(verify, given))
        except EmberwheelError as refusal:
            response = _refusal_page(refusal) if for_a_person else problem_response(refusal)
        response.headers["vary"] = "Accept, User-Agent"
        return response

    async def post(exchange: Exchange) -> Response:
        if not exchange.headers.get(b"content-type", b"").startswith(_FORM):
            return await _only_get(exchange)
        try:
            return html_response(page_for(exchange, read_form(await exchange.body(MAX_BODY))))
        except EmberwheelError as refusal:
            return _refusal_page(refusal)

    return Route("/v1/receipts", {"GET": get, "POST": post, "OPTIONS": _only_get}, keyed=False)


async def _only_get(_: Exchange) -> Response:
    """The form's POST belongs to the page. To a program, this path is as OpenAPI describes it."""
    detail = "Send this path a GET, or POST the receipt to /v1/receipts/verify."
    return problem_response(MethodNotAllowed(detail), {"allow": "GET"})


def _is_previewer(exchange: Exchange) -> bool:
    wants_json = b"json" in exchange.headers.get(b"accept", b"")
    return not wants_json and bool(_PREVIEWER.search(exchange.headers.get(b"user-agent", b"")))


def _refusal_page(refusal: EmberwheelError) -> Response:
    return html_response(blank_page(refusal.detail), refusal.status)

"""The verify link as a page. It is whole without scripts, and has a preview for chat apps."""

from pathlib import Path
from typing import Any

from emberwheel.audit.receipts import DiceSource, Receipt
from emberwheel.base.text import one_line, spoken
from emberwheel.operations.verify import timestamp
from emberwheel.web.pages import claims
from emberwheel.web.pages.markup import Child, Html, join, tag
from emberwheel.web.pages.results import Json, show_dice, show_facts, show_working

_TEMPLATE = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")


def blank_page(problem: str | None = None) -> str:
    about = "A receipt shows where a roll's dice came from, and that nobody has altered it."
    notice = tag("p.notice.bad", problem, role="alert") if problem else None
    return _page("Verify a roll", about, _verdict("blank", None, "Verify a roll", about, notice))


def invalid_page(reason: str) -> str:
    """Shows nothing of what the receipt claims, since anyone could have written that."""
    title = "This receipt is not valid"
    advice = tag("p", "It proves nothing here, so its dice and outcome are not shown.")
    return _page(title, reason, _verdict("bad", "Not valid", title, reason, advice))


def genuine_page(receipt: Receipt, result: Json | None, corrected: bool) -> str:
    """`result` is the replay under today's rules, if they can use the recorded dice."""
    claim = claims.CLAIMS[receipt.source]
    notices = [
        tag("p.notice", claims.CONTINUED) if receipt.parent else None,
        tag("p.notice", claims.CORRECTED) if corrected else None,
    ]
    today = _summary(receipt, result) if result else "they cannot use these dice."
    sound = result if result and not corrected else {}
    request = _card("request", "What was asked", _request(receipt))
    mood = "wary" if claim.chosen else "good"
    ticketed = receipt.source is DiceSource.TICKET
    return _page(
        f"Genuine: {claim.headline[0].lower()}{claim.headline[1:]}",
        f"{today}. {claim.meaning}" if sound else claims.CORRECTED,
        _verdict(mood, "Genuine receipt", claim.headline, claim.meaning, notices),
        _ticket(receipt) if ticketed else None,
        _card("dice", "The dice", show_dice(sound, receipt.draws)),
        _card("outcome", "The outcome", _outcome(receipt, today, corrected)),
        _working(result, corrected) if result else None,
        None if ticketed else request,
        _proof(receipt, corrected),
        _card("record", "For the record", _record(receipt)),
    )


def _page(title: str, description: str, *body: Child) -> str:
    head = join(
        tag("title", f"{title} · Emberwheel"),
        tag("meta", name="description", content=description),
        tag("meta", property="og:title", content=title),
        tag("meta", property="og:description", content=description),
    )
    return _TEMPLATE.format(head=head, body=join(*body))


def _verdict(mood: str, badge: str | None, title: str, meaning: str, *more: Child) -> Html:
    lead = tag("p.badge", badge) if badge else None
    parts = lead, tag("h1", title), tag("p.lead", meaning), more
    return tag(f"section.card.verdict.{mood}", parts, id="source")


def _card(id: str, title: str, *body: Child) -> Html:
    return tag("section.card", tag("h2", title), body, id=id)


def _summary(receipt: Receipt, result: Json) -> str:
    """Without the label, which a roller could word to pass for an outcome."""
    summary: str = result["summary"]
    label = receipt.request.get("label")
    return summary.removeprefix(f"{one_line(label)}: ") if label else summary


def _outcome(receipt: Receipt, today: str, corrected: bool) -> Child:
    signed = show_facts({name: _in_words(value) for name, value in receipt.outcome.items()})
    if corrected:
        return [tag("h3", "As it was signed"), signed, tag("p", f"Under today's rules: {today}")]
    return [tag("p.summary", today), signed]


def _in_words(value: Any) -> Any:
    return spoken(value) if isinstance(value, str) else value


def _working(result: Json, corrected: bool) -> Html:
    title = "The working, under today's rules" if corrected else "The working"
    return _card("working", title, show_working(result))


def _request(receipt: Receipt) -> Child:
    return show_facts({"operation": receipt.operation} | receipt.request)


def _ticket(receipt: Receipt) -> Html:
    advice = "All three must match what was posted to the table, with the nonce posted last."
    added = "The spends under “After” may have been added since. The rest of it must match."
    spelled = "Spaces are shown as ␣, and characters that could pass for others by their codes."
    nonce = receipt.ticket_halves()[1] or ""
    return _card(
        "ticket",
        "Compare with what was posted",
        tag("p", advice),
        tag("h3", "1. The request"),
        _request(receipt),
        tag("p.hint", added) if receipt.parent else None,
        tag("h3", "2. The commitment"),
        tag("p", tag("code", receipt.commitment)),
        tag("h3", "3. The nonce"),
        tag("p", tag("code.exact", _visible(nonce))),
        tag("p.hint", spelled) if _visible(nonce) != nonce else None,
    )


def _visible(nonce: str) -> str:
    """A roller could fish for dice with nonces that only look like the one that was posted."""
    shown = (c if "!" <= c <= "~" else "␣" if c == " " else f"«U+{ord(c):04X}»" for c in nonce)
    return "".join(shown)


def _proof(receipt: Receipt, corrected: bool) -> Html:
    claim = claims.CLAIMS[receipt.source]
    proved = [claims.SIGNED, claim.proves, *([] if corrected else [claims.REPLAYED])]
    unproved = [claim.leaves_open, claims.SPENDS, claims.OWN_WORDS]
    return _card(
        "proof",
        "Genuine is not the same as fair",
        tag("h3", "What this proves"),
        tag("ul", (tag("li", each) for each in proved)),
        tag("h3", "What it does not prove"),
        tag("ul", (tag("li", each) for each in unproved)),
    )


def _record(receipt: Receipt) -> Child:
    facts: Json = {
        "signed_at": timestamp(receipt.iat).replace("T", " ").replace("Z", " UTC"),
        "roll_id": receipt.id,
        "continues": receipt.parent,
        "rules_version": receipt.rules,
        "seed": receipt.seed,
        **{f"seed_for_{stream}": seed for stream, seed in (receipt.seeds or {}).items()},
    }
    return show_facts({name: value for name, value in facts.items() if value is not None})

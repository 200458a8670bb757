"""What a person would see on a page."""


def chains(scope):
    """The dice, such as `["6 +4", "2 >5", "3"]`: `+` is an added die, and `>` a reroll."""
    return scope.locator(".chain").evaluate_all(
        """(chains) => chains.map((chain) => [...chain.querySelectorAll(".die")].map((die) =>
            (die.closest(".added") ? "+" : die.closest(".reroll") ? ">" : "") + die.textContent
        ).join(" "))"""
    )


def fits(page):
    return page.evaluate(
        "document.documentElement.scrollWidth <= document.documentElement.clientWidth"
    )


def unlabelled(page):
    return page.locator("input, select, textarea, button, a").evaluate_all(
        """(controls) => controls
            .filter((each) => !(each.labels?.[0] ?? (each.matches("button, a") && each))
                ?.textContent?.trim())
            .map((each) => each.outerHTML)"""
    )

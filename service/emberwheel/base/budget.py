"""One allowance of work for a whole HTTP request, so that none holds a worker for long."""

from emberwheel.base.errors import TooMuchWork

# A unit is about a microsecond on a modest core. Work is estimated, not timed, so that the same
# request gets the same answer on any machine.
ALLOWANCE = 200_000


class Budget:
    """Charged before work is done. A refused charge takes nothing, so lighter work goes on."""

    __slots__ = ("left",)

    def __init__(self, allowance: int = ALLOWANCE) -> None:
        self.left = allowance

    def charge(self, units: int) -> None:
        if units > self.left:
            raise TooMuchWork(
                "This is more work than one request may ask for: split it into several, "
                "or use fewer dice or a lower obstacle."
            )
        self.left -= units

    def settle(self, units: int) -> None:
        """Charges for work that could not be sized until it was done."""
        self.left -= units

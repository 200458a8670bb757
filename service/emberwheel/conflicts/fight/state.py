"""The Fight's own parts of the stored state. Add fields with defaults, and change none."""

from emberwheel.base.models import Model


class Fighter(Model):
    """How one side stands in a Fight."""


class FightOverrides(Model):
    """Your table's numbers in place of those that we ruled. A null one keeps our ruling."""

"""What the game says no to. Each message is a sentence for the person at the table."""


class Refusal(Exception):
    """Nothing was changed, and the message says why."""


class Malformed(Refusal):
    """Text that cannot be read as what was asked for, or that is past a limit."""


class Illegal(Refusal):
    """A clear request that the rules do not allow now."""


class NoRoom(Illegal):
    """More than a pack can hold."""


class NoParty(Illegal):
    """A fight in a campaign that has nobody to fight it."""

"""The one kind of error that users are meant to see."""


class TreevizError(ValueError):
    """Bad input. The message is plain text that gives the cause and the cure."""

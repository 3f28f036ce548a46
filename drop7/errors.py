"""The errors that drop7 raises for bad values. Bad types raise `TypeError`."""


class Drop7Error(ValueError):
    """A value that the game cannot take. The call that raised it changed nothing."""


class SearchLimitError(Drop7Error):
    """A dealer's search needed more work than its limit allows."""

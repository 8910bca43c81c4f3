"""To be written."""


def load() -> None:
    raise NotImplementedError

"""A finished engagement, made through the real pipeline."""


def load() -> None:
    raise NotImplementedError

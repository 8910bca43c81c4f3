from tests.gatte.in_the_console import desk, english

__all__ = ["desk", "english"]

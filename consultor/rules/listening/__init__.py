"""What a message says about the client, read without Claude."""

from consultor.rules.listening.building import reread
from consultor.rules.listening.heard import Act, Guess, Heard
from consultor.rules.listening.identity import sector
from consultor.rules.listening.learning import hear

__all__ = ["Act", "Guess", "Heard", "hear", "reread", "sector"]

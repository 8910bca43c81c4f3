"""What a message says about the client, read without Claude."""

from consultor.rules.listening.heard import Act, Guess, Heard
from consultor.rules.listening.learning import hear, reread
from consultor.rules.listening.speech import is_aside

__all__ = ["Act", "Guess", "Heard", "hear", "is_aside", "reread"]

"""What a message says about the client, read without a model."""

from consultor.rules.listening.learning import learn
from consultor.rules.listening.speech import is_aside

__all__ = ["is_aside", "learn"]

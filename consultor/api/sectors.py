from typing import Any

from rest_framework import serializers

from balcao.core.text.normalising import words
from consultor.rules import catalog, listening
from consultor.services import content


class Sector(serializers.CharField):
    """An adapter's code or name, or ordinary words. Words that fit none mean the generic one."""

    def to_internal_value(self, data: Any) -> str:
        text, adapters = super().to_internal_value(data), content.adapters()
        if len(text) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        for adapter in adapters:
            if text == adapter.sector or words(text) == words(adapter.name):
                return adapter.sector
        known = [adapter.sector for adapter in adapters]
        spelt, heard = "".join(words(text)), listening.sector(text, adapters)
        return next((each for each in (spelt, heard, catalog.GENERIC) if each in known), "")

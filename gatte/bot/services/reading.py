"""Choosing the reader: Claude, unless the local reading is certain or Claude gives none."""

from django.conf import settings

from balcao.core.llm import claude
from gatte.bot.commands import Reading
from gatte.bot.reading import claude as claude_reader
from gatte.bot.scene import Heard
from gatte.bot.services import campaigns
from gatte.bot.services.scene import DatabaseScene


def read(message: Heard, scene: DatabaseScene) -> Reading:
    reading = campaigns.read(message, scene)
    if reading.is_certain or not claude.available(settings.CLAUDE_SMALL_MODEL):
        return reading
    scene.show_typing()
    return claude_reader.read(reading, scene, scene.earlier, scene.images(message)) or reading

import pytest
from django.core.exceptions import ValidationError

from gatte.models import BotText


@pytest.mark.parametrize("text", ["Aberto: {protocol} {senha}", "Chamado aberto!"])
def test_a_bot_text_cannot_invent_a_placeholder_or_drop_the_protocol(db, text):
    row = BotText.objects.get(key="TICKET_OPENED")
    row.text = text
    with pytest.raises(ValidationError, match=r"\{(senha|protocol)\}"):
        row.full_clean()

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.rules.dates import When, read, read_answer, spell

WEDNESDAY = datetime(2026, 12, 16, 10, 20, tzinfo=ZoneInfo("America/Sao_Paulo"))

PHRASES = """
amanhã 14h | 2026-12-17 14:00
amanha as 9 | 2026-12-17 09:00
amnh 15hrs | 2026-12-17 15:00
amanhã 10 | 2026-12-17 10:00
amanhã de manhã | 2026-12-17 -
amanhã de manhã às 6 | 2026-12-17 06:00
amanhã, 3 pessoas | 2026-12-17 -
hj às 4 e meia | 2026-12-16 16:30
hoje à noite, às 7 | 2026-12-16 19:00
dps de amanhã ao meio dia | 2026-12-18 12:00
terça que vem às 2 da tarde | 2026-12-22 14:00
sexta da semana que vem 10:30 | 2026-12-25 10:30
próxima quarta-feira | 2026-12-23 -
nesta quarta 16h | 2026-12-16 16:00
qui 14hs | 2026-12-17 14:00
ter 9h | 2026-12-22 09:00
6ª feira às 11 | 2026-12-18 11:00
2a feira 8h30min | 2026-12-21 08:30
dia 5 às 9h30 | 2027-01-05 09:30
dia vinte e um às dez e quinze | 2026-12-21 10:15
dia 20 do mês que vem | 2027-01-20 -
dia primeiro de fevereiro | 2027-02-01 -
05/01 14:00 | 2027-01-05 14:00
5/1/27 às 3 | 2027-01-05 15:00
05.01.2027 14.30 | 2027-01-05 14:30
05.01 às 10h | 2027-01-05 10:00
2027-01-05T14:00 | 2027-01-05 14:00
5 do 1 às 10 | 2027-01-05 10:00
23 de out às sete | 2027-10-23 07:00
18 de dez às dez | 2026-12-18 10:00
18 dez 10h | 2026-12-18 10:00
terça, dia 22, 2pm | 2026-12-22 14:00
segunda dia 22 às 10h | - 10:00
meio-dia e meia | - 12:30
quinze para as oito | - 07:45
dez pras duas | - 13:50
vinte pro meio-dia | - 11:40
dia 18 para as 8 | 2026-12-18 08:00
à uma da tarde | - 13:00
duas e meia | - 14:30
06:00 | - 06:00
oito e quarenta e cinco | - 08:45
10 pra 1 | - 12:50
amanhã às 1430 | 2026-12-17 14:30
amanhã 9:5 | 2026-12-17 -
segunda-feira 21 | 2026-12-21 -
daqui a dois dias | 2026-12-18 -
daqui 3 dias úteis | 2026-12-21 -
daqui a uma semana às 10 | 2026-12-23 10:00
daqui a duas horas | 2026-12-16 12:20
em meia hora | 2026-12-16 10:50
ontem 10h | 2026-12-15 10:00
boa tarde! pode ser sexta às 9? | 2026-12-18 09:00
uma demo de 1 hora na sexta às 15h | 2026-12-18 15:00
quinta ou sexta, umas 3 | 2026-12-17 15:00
sexta entre 14 e 16h | 2026-12-18 14:00
sexta das 14 às 16h | 2026-12-18 14:00
hoje não dá, amanhã às 10 | 2026-12-17 10:00
hj n posso so sexta 11h | 2026-12-18 11:00
não posso amanhã, prefiro segunda | 2026-12-21 -
não, sexta às 10 | 2026-12-18 10:00
nao sexta as 10 | 2026-12-18 10:00
mudar de quinta às 10h pra sexta | 2026-12-18 -
sexta às 10, aliás às 11 | 2026-12-18 11:00
31/02 às 10h | - 10:00
amanhã às 25h | 2026-12-17 -
amanhã 14:75 | 2026-12-17 -
"""


def when(written):
    day, clock = written.split()
    return When(
        None if day == "-" else date.fromisoformat(day),
        None if clock == "-" else time.fromisoformat(clock),
    )


@pytest.mark.parametrize(
    ("text", "expected"), [line.split(" | ") for line in PHRASES.strip().splitlines()]
)
def test_everyday_phrases_are_read(text, expected):
    assert read(text, WEDNESDAY) == when(expected)


@pytest.mark.parametrize(
    "text",
    [
        "bom dia",
        "14",
        "semana que vem",
        "à tarde",
        "30 de fevereiro",
        "dia 45",
        "quero a segunda via",
        "vou ter que ver",
        "quero ter uma demo",
        "para as 2 lojas",
        "custa 10,50",
        "(41) 98799-1234",
        "amanhã não posso",
    ],
)
def test_nothing_is_guessed(text):
    assert read(text, WEDNESDAY) is None


@pytest.mark.parametrize(
    ("text", "missing", "expected"),
    [
        ("14", "time", "- 14:00"),
        ("5", "time", "- 17:00"),
        ("pode ser umas três", "time", "- 15:00"),
        ("1430", "time", "- 14:30"),
        ("9 e 15", "time", "- 09:15"),
        ("sexta 10h", "time", "2026-12-18 10:00"),
        ("5", "date", "2027-01-05 -"),
        ("18 por favor", "date", "2026-12-18 -"),
        ("05.01", "date", "2027-01-05 -"),
        ("às 15", "date", "- 15:00"),
    ],
)
def test_a_bare_number_is_the_missing_half(text, missing, expected):
    assert read_answer(text, WEDNESDAY, missing=missing) == when(expected)


def test_a_moment_is_spelled_in_full():
    moment = WEDNESDAY.replace(year=2027, month=1, day=5, hour=14, minute=0)
    assert spell(moment) == "terça-feira, 5 de janeiro de 2027, às 14h"
    later = moment.replace(month=3, day=1, hour=9, minute=5)
    assert spell(later) == "segunda-feira, 1º de março de 2027, às 9h05"


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 360), st.integers(7, 23), st.integers(0, 59))
def test_a_spelled_or_numeric_moment_reads_back(days, hour, minute):
    moment = (WEDNESDAY + timedelta(days=days)).replace(hour=hour, minute=minute)
    for text in (spell(moment), f"pode ser {moment:%d/%m %H:%M}?"):
        assert read(text, WEDNESDAY) == When(moment.date(), moment.time())

import re
from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text.dates import When, read, read_answer, spell

WEDNESDAY = datetime(2026, 12, 16, 10, 20, tzinfo=ZoneInfo("America/Sao_Paulo"))
CLOCK = r"([<>]?)([0-9]{2}:[0-9]{2})"

# A text, its day, and its time or bounds (> after, < before), then the zone that it came from.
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
sexta das 14 às 16h | 2026-12-18 >14:00 <16:00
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
LOOK_ALIKES = """
vai ter às 15h na quarta? | 2026-12-23 15:00
vai ter às 15h? | - 15:00
dá pra ter às 14h? | - 14:00
pode ter às 10 amanhã? | 2026-12-17 10:00
será que vai ter dia 21? | 2026-12-21 -
ter às 15h na quarta seria ótimo | 2026-12-23 15:00
ter. 15h | 2026-12-22 15:00
muda pra ter 14h | 2026-12-22 14:00
ter de manhã | 2026-12-22 -
3ª feira 10h | 2026-12-22 10:00
sexta feira passada | 2026-12-11 -
é a segunda vez que peço, quinta às 10 | 2026-12-17 10:00
quero uma segunda demonstração amanhã às 10 | 2026-12-17 10:00
na segunda filial, amanhã 15h | 2026-12-17 15:00
quinta via zoom às 10 | 2026-12-17 10:00
segunda-feira via internet 10h | 2026-12-21 10:00
na segunda consigo às 10 | 2026-12-21 10:00
a sexta seria melhor, 10h | 2026-12-18 10:00
rua dom pedro, amanhã 10h | 2026-12-17 10:00
tenho um sex shop, quinta 14h | 2026-12-17 14:00
da qui a 2 dias | 2026-12-18 -
sex à tarde | 2026-12-18 -
"""
BOUNDS = """
antes das 11 | - <11:00
amanhã antes das 11:30 | 2026-12-17 <11:30
antes da uma | - <13:00
até as 11 | - <11:00
até o meio dia | - <12:00
no máximo às 10 | - <10:00
11h ou antes | - <11:00
dps das 3 | - >15:00
após as 14h | - >14:00
a partir das 14 | - >14:00
das 2 pra frente | - >14:00
depois de amanhã depois das 10 | 2026-12-18 >10:00
depois de amanhã 10h | 2026-12-18 10:00
hoje à noite depois das 7 | 2026-12-16 >19:00
amanhã depois do almoço | 2026-12-17 >13:00
depois do almoço, às 14h | - 14:00
entre 14 e 16h | - >14:00 <16:00
entre dez e quinze | - >10:00 <15:00
entre 10 e 2 da tarde | - >10:00 <14:00
entre 9 e meia e 11 | - >09:30 <11:00
entre 5 e 7 | - >17:00 <19:00
das 7 às 9 da noite | - >19:00 <21:00
das 8 às 6 | - >08:00 <18:00
amanhã 14-16h | 2026-12-17 >14:00 <16:00
depois das 9 mas antes das 11 | - >09:00 <11:00
antes das 11 ou depois das 15 | - <11:00
das 9 as 11 ou das 14 as 16 | - >09:00 <11:00
de manhã ou depois das 3 | - >15:00
depois das 14, tipo 15h | - 15:00
saio às 12, pode ser depois das 14 | - >14:00
amanhã às 10, tenho que sair até as 12 | 2026-12-17 10:00
amanhã 10h, trabalho das 8 às 18 | 2026-12-17 10:00
até amanhã às 10 | 2026-12-17 10:00
uma demo de 1h às 15h | - 15:00
amanhã não consigo antes das 10 | 2026-12-17 >10:00
depois das 16 não posso | - <16:00
nada depois das 17h | - <17:00
não pode ser antes das 11 | - >11:00
não pode ser antes das 11? | - <11:00
não dá pra ser antes das 11? | - <11:00
não, depois das 15 | - >15:00
estou ocupada até as 15h | - >15:00
hoje não dá amanhã depois das 15 | 2026-12-17 >15:00
sexta às 10, aliás depois das 15 | 2026-12-18 >15:00
em vez de 10h, às 11 | - 11:00
a partir de 2h | - >14:00
"""
ZONES = """
14h no horário de Manaus | - 15:00 Manaus
amanhã às 2 (horário de Cuiabá) | 2026-12-17 15:00 Cuiabá
às 10 aqui em Campo Grande | - 11:00 Campo Grande
às 3 horário de Manaus/AM | - 16:00 Manaus
3h horário do AM | - 16:00 Amazonas
9h horário do estado do Acre | - 11:00 Acre
9h horário do Mato Grosso do Sul | - 10:00 Mato Grosso do Sul
9h horario de mato grosso | - 10:00 Mato Grosso
9h horário de Três Lagoas | - 10:00 Três Lagoas
14h horário de Noronha | - 13:00 Noronha
no horário de Manaus, amanhã às 9 | 2026-12-17 10:00 Manaus
estou em Manaus, 14h no meu horário | - 15:00 Manaus
sou de Manaus, pode ser 14h? | - 14:00
tenho 2 em Manaus, amanhã 14h | 2026-12-17 14:00
sou de Manaus, 14h horário de Brasília | - 14:00
15h de Brasília (14h em Manaus) | - 15:00
14h mt bom | - 14:00
14h (GMT-4) | - 15:00 UTC-4
14:00 gmt -04:00 | - 15:00 UTC-4
amanhã 14h UTC−5 | 2026-12-17 16:00 UTC-5
14h (-4 UTC) | - 15:00 UTC-4
14h utc-3 | - 14:00
17h UTC | - 14:00 UTC
18h UTC+5:30 | - 09:30 UTC+5:30
amanhã 23h30 horário de Manaus | 2026-12-18 00:30 Manaus
amanhã 1:00 am UTC | 2026-12-16 22:00 UTC
entre 14 e 16h de Cuiabá | - >15:00 <17:00 Cuiabá
amanhã, horário de Manaus | 2026-12-17 -
daqui a 2 horas, horário de Manaus | 2026-12-16 12:20
14 hr de Manaus | - 15:00 Manaus
sou de Manaus-AM, amanhã às 3 | 2026-12-17 15:00
das 22 às 23h30 de Manaus | - >23:00 Manaus
"""
PARTS_OF_THE_DAY = """
nesta tarde às 3 | 2026-12-16 15:00
esta noite às 7 | 2026-12-16 19:00
essa manhã às 11 | 2026-12-16 11:00
às 3 desta tarde | 2026-12-16 15:00
agora à tarde às 2 | 2026-12-16 14:00
logo mais às 5 | 2026-12-16 17:00
está tarde, pode ser sexta 9h | 2026-12-18 09:00
nessa manhã de sexta às 9 | 2026-12-18 09:00
esta tarde não dá, amanhã 10h | 2026-12-17 10:00
amanhã cedo às 6 | 2026-12-17 06:00
amanhã 5 a.m. | 2026-12-17 05:00
amanhã às 5 A.M | 2026-12-17 05:00
7:30 P.M. amanhã | 2026-12-17 19:30
7p.m. sexta | 2026-12-18 19:00
12 p.m. | - 12:00
12 a.m. | - 00:00
dez a.m. | - 10:00
entre 9 a.m. e 1 p.m. | - >09:00 <13:00
"""
MINUTES = """
as dez para as nove de amanhã | 2026-12-17 08:50
amanhã às três e quarenta | 2026-12-17 15:40
três e quarenta amanhã | 2026-12-17 15:40
às três e quarenta funciona | - 15:40
pode ser três e quarenta? | - 15:40
às nove e zero cinco | - 09:05
às nove e vinte e três | - 09:23
às três quarenta | - 15:40
três da tarde e quarenta | - 15:40
às três e um quarto | - 15:15
amanhã às vinte e cinco pras três | 2026-12-17 14:35
às 20 para as 8 da noite | - 19:40
dez pra nove | - 08:50
dez pra meia-noite | - 23:50
às nove menos dez | - 08:50
dia 18 às dez pras nove | 2026-12-18 08:50
pode passar pra dez pras três? | - 14:50
antes de dez pras nove | - <08:50
mudar das 10 para as 9 | - 09:00
mudar de amanhã às 10 para as 11 | 2026-12-17 11:00
dia vinte pras nove | 2026-12-20 09:00
amanhã às 10 para as 2 lojas | 2026-12-17 10:00
"""


def when(written):
    day, rest = written.split(" ", 1)
    clocks = {mark: time.fromisoformat(clock) for mark, clock in re.findall(CLOCK, rest)}
    return When(
        None if day == "-" else date.fromisoformat(day),
        clocks.get(""),
        before=clocks.get("<"),
        after=clocks.get(">"),
        zone=re.sub(CLOCK, "", rest).strip(" -"),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        line.split(" | ")
        for table in (PHRASES, LOOK_ALIKES, BOUNDS, ZONES, PARTS_OF_THE_DAY, MINUTES)
        for line in table.strip().splitlines()
    ],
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
        "amanhã não posso às 10",
        "não posso entre 12 e 14",
        "acho que vai ter",
        "é a quarta mensagem que mando",
        "espera 30 seg",
        "até 10 usuários",
        "entre 10 e 15 pessoas",
        "versão 4-10",
        "depois de 2 horas",
        "em até 2 horas",
        "dura no máximo 1 hora",
        "horário de Manaus",
        "já está tarde",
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
        ("14, horário de Manaus", "time", "- 15:00 Manaus"),
        ("antes das 11", "time", "- <11:00"),
        ("5", "date", "2027-01-05 -"),
        ("18 por favor", "date", "2026-12-18 -"),
        ("05.01", "date", "2027-01-05 -"),
        ("às 15", "date", "- 15:00"),
    ],
)
def test_a_bare_number_is_the_missing_half(text, missing, expected):
    assert read_answer(text, WEDNESDAY, missing=missing) == when(expected)


def test_a_zone_is_converted_to_the_companys_own():
    in_manaus = WEDNESDAY.astimezone(ZoneInfo("America/Manaus"))
    assert read("amanhã 14h, horário de Brasília", in_manaus) == when("2026-12-17 13:00 Brasília")
    assert read("amanhã 14h, horário de Cuiabá", in_manaus) == when("2026-12-17 14:00")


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


@given(st.integers(1, 360), st.integers(7, 23), st.integers(0, 59), st.integers(-12, 12))
def test_a_moment_with_an_offset_is_the_same_instant(days, hour, minute, offset):
    theirs = (WEDNESDAY + timedelta(days=days)).replace(
        hour=hour, minute=minute, tzinfo=timezone(timedelta(hours=offset))
    )
    found = read(f"{theirs:%d/%m/%Y %H:%M} UTC{offset:+}", WEDNESDAY)
    assert datetime.combine(found.date, found.time, WEDNESDAY.tzinfo) == theirs
    assert bool(found.zone) == (offset != -3)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(sorted({*re.findall(r"(?m)^(.*) \|", BOUNDS + ZONES)})), max_size=3)
)
def test_bounds_leave_some_time_and_never_come_with_a_time(phrases):
    found = read(" ".join(phrases), WEDNESDAY) or When(None, None)
    assert not (found.time and (found.before or found.after))
    assert not (found.before and found.after) or found.after < found.before

"""What a "não" does. "Não temos dívida" is a denial, and "não temos controle" is a problem.

A negation reaches past the words that carry no news, to the first that does. Where there is none
("calote não acontece"), it falls on the topic before it.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from balcao.core.text.phrases import either, phrases
from consultor.rules.listening import cues, polarity, verbs
from consultor.rules.listening.polarity import Pole


class Denies(Enum):
    # "A entrega não atrasa."
    A_TROUBLE = auto()
    # "Não atendemos convênio", and whatever else shows no sign of being missed.
    A_TRADE = auto()
    # "O cliente não volta."
    A_NEED = auto()


_HAS = either(
    r"""ha|havia|houve\w*|haver|havendo|te(?:m|mos|nho|ve|r|nha)|tid[oa]|tinha\w*|tive\w*
    exist\w+|possu\w+|acontec\w+|ocorr(?:e|em|eu|eram|er|ido)|rol(?:a|ou)|surg\w+|const(?:a|am)
    enfrent\w+|sofr\w+|apresent\w+|lev(?:amos|aram)|tom(?:ou|amos|aram)|receb(?:eu|emos|eram|i)"""
)
_FINDS = either(
    r"""(?:ach|encontr|identific|verific|constat|detect|observ|not|relat|apont|registr|mostr|indic
    revel|acus|confirm|comprov|apur|mencion|cit)(?:ou|amos|aram|ei|ad[oa]s?)|(?:verific|constat
    observ|not|mostr|indic|apont|revel|consider|represent|configur|enxerg)am?|se (?:registra
    confirma)m?|v(?:i|iu|imos|iram|e|eem|ejo|emos)|perceb\w+|sent(?:e|em|iu|imos)|ouvi\w*|soube"""
)
_LIGHT = re.compile(
    rf"(?: (?:{_HAS}|{_FINDS}|"
    + either(
        r"""se|me|nos|lhes?|é|e(?= [oa] )|sao|era|eram|foi|foram|fomos|ser|sido|seria|sendo|esta
        estao|estamos|ta|anda|vem(?= \w+ndo)|costuma\w*|cheg\w+ a(?= \w+r\b)|parece\w*|pode\w*
        posso|fic(?:a|am|ou|amos|aram)|d(?:a|ao|eu|ado|eram)|ger(?:a|am|ou)|caus(?:a|am|ou)(?= \w)
        traz|trouxe|[oa]s?|uma?|d[aeo]s?|nenhuma?|qualquer|algum\w*|mais|muit[oa]s?|tant[oa]s?|tao
        grandes?|maior(?:es)?|menor|sequer|so|unic[oa]|nem|nada|ja|ainda|quase|la|aqui|assim|isso
        disso|esse|essa|tipo|nunca|nao|tambem|mesmo|por enquanto|ate (?:hoje|agora)|casos?
        (?:registros?|historico|relatos?|noticias?|episodios?) de(?! quem)|sina(?:l|is) de
        indicios?|evidencias?|alvo|vitimas?|fontes?|carreg(?:a|amos)|acumul(?:a|amos)|contrai\w*
        conviv\w+|pass\w+ por|lid(?:a|amos) com|motivo (?:de|para)|razao (?:de|para)|com
        que(?= \w+r\b| se )"""
    )
    + r")\b(?!-))*"
)
_OF_HAVING = re.compile(rf"\b(?:{_HAS}|{_FINDS}|inexist\w+)\b")
_NOT = phrases(
    r"nao|nunca|jamais|ninguem|nenhuma?|nada|sem|tampouco|zero|nem|inexist\w+|ausencia|livres? de"
    r"|(?:modo|forma|momento|maneira) alguma?|longe de"
    r"|deix(?:ou|aram) de(?= ser| ter| existir| acontecer)"
)
_CLAUSE = re.compile(
    r"[,;:()](?!\d)| [-–—] | (?=(?:e|entao|mas|porem|so que|porque|pois|ja que|embora|apesar) )"
)
# "O furto, que é comum no ramo, aqui não existe" says only that there is none.
ASIDE = re.compile(r", que (?:(?!nao )[^,])+, (?=(?:\w+ ){0,3}(?:nao|nunca|jamais|ninguem)\b)")
# Trouble when they happen, and no less so when they fail to.
_OWED = re.compile(
    r"(?:devolv|reembols|ressarc|indeniz|remarc|desmarc|descart|estorn|cancel)(?:[ae]m?|ou|eu|amos"
    r"|ad[oa]s?|id[oa]s?) (?!mais|nada|n[oa] ultim)|descart|sobra|esper|na mao|vag[oa]|caus|afastad"
    r"|deix\w+ de ser|preocup\w+ (?:com|em) |a receber|sem "
)
_FALLS = re.compile(r"(?:cai|caiu|cairam|caem|caindo|cair|baix(?:[ao]u?|am|aram)|diminu\w+)\b")
_LACKS = re.compile(
    rf"{polarity.REMEDY.pattern}|{_FALLS.pattern}|(?:par|cess|acab|termin)(?:am?|ou|aram)\b"
    r"|(?:como|quem|ninguem) "
)
_ARTICLE = re.compile(r"^(?:(?:e|mas|[oa]s?|de|com|ess[ea]) )*")
_RISES = re.compile(r"(?:sub(?:iu|iram|indo)|sobem?|aument\w+|alt[oa]s?|elevad[oa]s?|dispar\w+)\b")
_RECURS = re.compile(
    r"(?:aparec|volt|repet|pint|cheg|peg|entr)\w+(?: (?:mais|aqui|por aqui|a gente|desde .*|ha .*"
    r"|faz .*|a (?:acontecer|ocorrer|aparecer|se repetir)))*$|(?:passam? d[eo]s?|chegam? (?:nem )?a"
    r"|ultrapassam?) (?:[0-3](?:,\d+)? ?%|(?:um|dois|meio) por cento)"
)
_EFFECT = re.compile(r", | (?:e|entao|porque|pois|por isso) | por (?=falta|causa)")
_NESTED = re.compile(
    rf"\bnao \w|\bsem (?!{cues.TROUBLE.pattern})"
    r"|^ que |\b(?:dizer|afirmar|falar|diria|indica|crer) que"
    r"|\b(?!disse)\w+[aeo]ssem?\b(?<!esse)"
    r"|\bmal$"
)
_SOUGHT = re.compile(rf"\b{_FINDS}\b(?<![aem])|\b{_FINDS}\b(?<=ram)")
# What ought to be done, or to be so.
_JUDGED = re.compile(
    r" (?:é|e|sao|foi|foram|esta|estao|\w+ sendo) (?:(?:\w+[ai]d|feit|pag|\w+iv)[oa]s?|\w+vel)\b"
)
_UNDONE = re.compile(r" (?:é|sao|\w+ sendo) (\w+[ai]d[oa]s?)\b")
_THINKS = re.compile(
    r"(?:ach|cre|pens|consider|sent|ve|parec)\w* que |acredit\w+ (?:que|em|n[oa]s?) "
)
_PERSISTS = re.compile(
    r"(?:par|acab|pass|ajud|deix|permit|perdo|colabor|favorec|cobr|acompanh|sai|ve[mi]|cheg)\w*"
    r"|tregua|folga|\w+[ai]d[oa]s?\b"
)
_AT_FAULT = re.compile(
    r"(?:é|e|foi|era|seria|esta|vem|veio|passa|decorre|resulta) (?:por|pel[oa]s?) |(?:é|foi|era"
    r"|seria|sao) (?:[oa]s?|questao de|caso de) (?!suficient|bastante|ideal|melhor|mesm)"
)
# With no subject, "não é preço" names a suspect, and "não é viável" passes a judgement.
_NOT_THAT = re.compile(
    r"(?:(?:e|mas|tambem|isso) )*(?:nao|nem|tampouco) (?:é|e|eh|foi|era) "
    r"(?!(?:\w+(?:iv[oa]|vel|[ai]d[oa]|os[oa]|[ae]nte|al)|bo[am]|facil|simples|cert[oa]|just[oa]"
    r"|segur[oa]|clar[oa]|rar[oa]|pouc[oa]|barat[oa]|feit[oa]|pag[oa]|assim|muito|bem|so)\b)"
    r"\w+(?: de \w+)?(?: tambem| nao)?"
)
_NO_COMPLAINT = re.compile(
    r"nada (?:a|para|que|o que) (?:se )?(?!fazer|vender|receber|ganhar)\w+r\b|nada contra"
    r"|nada (?:de ?mais|fora d|que (?:\w+ )?(?:preocup|desabon|cham|justifi|assust))"
    r"|\w+ (?:\w+ )?(?:pode\w*|posso|[od]o? que) (?:falar|dizer|mexer|corrigir|apontar)(?: nada"
    r"| mal)?$"
)
_IS_SO = re.compile(
    r"nao (?:so|apenas|somente|é (?:so|apenas|raro|pouc\w+|de hoje|a toa|a primeira)|raro"
    r"|par\w+ de)\b|nem (?:sempre|tod[oa]s?)\b|\w+ (?:\w+ ){1,2}(?:dia|semana|mes) (?:sem"
    r"|(?:em )?que)"
)
_SCOPE = re.compile(
    r"(?:(?:atend|trabalh|aceit|us|oper|mex|particip|export|import|terceiriz|parcel|antecip|vend"
    r"|abr|atu)(?:e|em|emos|o|a|am|amos|imos)|fazemos|faz|fazem|faco|damos|pagamos|paga)\b"
)
# A possibility is put forward, and nobody yet says that it holds.
SUPPOSES = phrases(
    r"""(?:pergunt|question|indag|cogit|investig|chec|examin|sond|avent|especul)(?:ei|ou|amos|aram
    ad[oa]s?|ava\w*)(?:-se)?|(?:ach|pens|imagin|suspeit|desconfi|acredit|apost|receia?)(?:ava\w*
    ando|ei
    ou|amos|aram)(?:-se)?(?= (?:\w+ )?(?:que|d[aeo]s?|em|n[oa]s?|se)\b)|temia\w*|supunha\w*|supus
    quis(?:emos)? saber|hipotese|possibilidade de|suspeita (?:inicial|era|de)|palpite
    a primeira vista
    (?:verific|analis|avali|olh|test|apur|audit|revis|confer|cruz)(?:ei|ou|amos|imos|i|iu
    aram)(?! que)
    (?:fui|fomos) (?:ver|olhar|conferir|checar)|cheg\w+ a (?:pensar|suspeitar|cogitar|desconfiar)
    (?:poderia|podia) (?:ser|parecer|haver)|parecia|culpava\w*|dizem que|falava-se"""
)
_CLEARED = phrases(
    r"""(?:esta|estao|ta|estava\w*|veio|vieram|deu|deram) (?:tudo |tod[oa]s )?(?:cert\w+|ok|norma\w+
    limp[oa]s?|em ordem|em dia|corret\w+|regular\w*|negativ\w+|dentro d\w+|na media)|bate(?:u|m
    ram)?(?! \d)
    contrario$|(?:era|foi) engano|enganei|enganad[oa]s?|alarme falso|caiu por terra|infundad\w+
    improcedente
    descart(?:ou|amos|aram|ei)$|foi descartad[oa]|afast(?:ou
    ad[oa]|amos|aram)|rejeit(?:ou|ad[oa]|aram)|neg(?:ou|ativa|aram)"""
)
_BRINGS_UP = re.compile(
    r"(?:^(?:ja |e )?(?:(?:pergunt|question|indag)\w+ )?(?:sobre|quanto a\w{0,2}"
    r"|em relacao a\w{0,2}"
    r"|no que (?:toca|diz respeito|se refere) a\w{0,2}) (?P<topic>[^,:]{3,60})[,:]"
    r"|^(?:ao contrario|diferente\w*) do que [^,]+,"
    rf"|(?:{SUPPOSES.pattern}).{{3,90}}?,? (?:mas|so que|porem) "
    r"|\b(?P<vouches>garant\w+|assegur\w+|jur(?:a|ou|am)) que )"
)
_ADMITS = phrases(r"admit\w+|confirm(?:ou|aram) que (?!nao)\w+|que sim|de fato|realmente|piorou")
_STEADY = phrases(
    r"mesm[oa]s?|igua(?:l|is)|cumpre\w*|desconhec\w+|sempre|rar[oa]\w*|antig[oa]s?|ha \w+ anos"
    r"|cert\w+"
)
_SELDOM = re.compile(r"\b(?:rar[oai]\w*|minim[oa]|pouquissim\w+|muito pouco|desprezivel)$")
_NO_WAY = re.compile(r"|gracas a deus|senhora?|jeito \w+|forma \w+|modo \w+|pensar|longe|vez")
_FAR_FROM_IT = re.compile(r"(?:muito |bem )?longe disso|i?magina|ate parece|capaz")
_ALL_THE_TIME = re.compile(
    r"(?:(?:sim|tem|temos|direto|sempre|bastante|demais|muit[oa]s?|e como|infelizmente|o tempo todo"
    r"|tod[oa] (?:santo )?(?:dia|semana|mes|hora))(?:,? |$))+"
)
_ANY_TROUBLE = re.compile(r"\b(?:problemas?|dor|dificuldades?|preocup\w+)\b(?! (?:com|de|n[oa]) )")
_SPEAKS = phrases(
    r"a gente|(?:diss|respond|garant|fal|afirm|mostr|inform|assegur|jur)\w+ que|gracas a deus"
    r"|a resposta (?:foi|é)"
)


@lru_cache(maxsize=256)
def denies(plain: str) -> Denies | None:
    """None when nothing is negated."""
    found: list[Denies] = []
    complains, before = False, ""
    plain = ASIDE.sub(" ", plain)
    for clause in filter(None, map(str.strip, _CLAUSE.split(plain))):
        said = list(_negations(clause, before))
        # "…porque o site não aceita cartão" gives a trouble its cause.
        if said == [Denies.A_TRADE] and re.match(
            r"porque |pois |ja que |.*(?<!disse)(?<!diz)(?<!ou) que nao ", clause
        ):
            said = [Denies.A_NEED if not SUPPOSES.search(plain) else Denies.A_TRADE]
        is_about_it = Denies.A_TROUBLE in said or (SUPPOSES.search(clause) and not found)
        is_against = found and re.match(r"mas |so que |porem |e ", clause)
        if not is_about_it and (is_against or not found) and _complains(clause):
            complains = True
        # What follows a denial is its reason, unless it is set against it.
        if Denies.A_TROUBLE not in found or re.match(r"mas |so que |porem ", clause):
            found += said
        before = f"{before} {clause}".strip()
    if not found:
        return None
    if Denies.A_TROUBLE in found and SUPPOSES.search(plain) and not complains:
        return Denies.A_TROUBLE
    if complains or has_an_effect(plain) or Denies.A_NEED in found:
        return Denies.A_NEED
    return Denies.A_TROUBLE if Denies.A_TROUBLE in found else Denies.A_TRADE


def is_tangled(plain: str) -> bool:
    """Whether a negation may fall on a trouble, on a claim, or on another negation.

    "Ninguém chega atrasado" is tangled. "Ninguém cobra os atrasados" is not: a remedy is lacking.
    """
    plain = ASIDE.sub(" ", plain)
    negator = next((it for it in _NOT.finditer(plain) if it[0] not in ("sem", "ausencia")), None)
    if negator is None or re.search(r"\bsem $", before := plain[: negator.start()]):
        return False
    rest, *effects = _EFFECT.split(plain[negator.end() :])
    if any(
        (_complains(each) or each.startswith("falta d")) and not _NOT.search(each)
        for each in effects
    ):
        return False
    # "As vendas caíram, e não é pelo preço" takes back a cause, and not the fall.
    if before.endswith((" e ", " mas ")) and _AT_FAULT.match(
        plain[negator.end() + 1 :].replace("porque", "por")
    ):
        return not _complains(before)
    if _NESTED.search(rest):
        return True
    head = _reach(rest)
    if not _UNDONE.match(rest) and _SOUGHT.search(rest.removesuffix(head)):
        is_missed = polarity.NEED.match(head) and not re.search(r"qualquer|\bde\b", rest)
        return not (is_missed or cues.CONTROL.match(head))
    # "Não fazemos entrega por aplicativo" may be a choice.
    if (scope := _SCOPE.match(head)) and scope[0].endswith("mos") and not cues.CONTROL.search(head):
        return bool(re.search(r" (?:por|com|via|pel[oa]) ", head))
    is_undone = _JUDGED.match(rest) and not (_is_ill(head) or cues.RULES_OUT.match(head))
    is_owed = _OWED.match(head) and re.match(r"\w+ [oa]s? ", head)
    is_lacking = _LACKS.match(head) and not re.match(r"\w+ com ", head)
    if is_undone or is_owed or is_lacking or _IS_SO.match(plain, negator.start()):
        return False
    if polarity.NEED.match(head) or cues.WELL.match(head):
        before = ""
    elif re.match(r" (?:é|sao|estao?|esta|era|foi)\b", rest) and not cues.WELL.search(head):
        return True
    # A clause with no news of its own takes the one before as its topic.
    topic = _CLAUSE.split(before)[-1] if " " in head else before
    said = re.sub(rf"{cues.CONTROL.pattern} d\w+ \w+", "", f"{topic} {rest}")
    return any(it.search(said) for it in (cues.TROUBLE, *polarity.ILLS, cues.RULES_OUT))


def has_an_effect(plain: str) -> bool:
    """ "Não tem estufa e a muda seca", and "não reclama, só some", are one trouble each."""
    absence = re.search(r"\bnao (?:tem|temos|ha) ([a-z ]+?) e [oa]s? (.*)", plain)
    if absence and polarity.of(absence[1]) is not Pole.ILL:
        return not (_NOT.search(absence[2]) or cues.WELL.search(absence[2]))
    instead = re.search(r"\bnao \w+, (?:simplesmente|apenas|so) (.*)", plain)
    return bool(instead and _is_ill(instead[1]))


def dismisses(plain: str) -> bool:
    """Whether a sentence says outright that something is not the trouble."""
    if (said := cues.DISMISSES.search(plain)) and not _IS_SO.search(plain):
        return bool(_NOT.match(said[0])) or not re.search(
            r"\b(?:nao|ninguem|nunca) (?:\w+ ){0,2}$", plain[: said.start()]
        )
    supposed = SUPPOSES.search(plain)
    if supposed is None or _NOT.search(plain[: supposed.start()]) or "r$" in plain:
        return False
    *asked, outcome = _CLAUSE.split(plain[supposed.end() :])
    is_cleared = asked and _CLEARED.search(outcome) and not _NOT.search(outcome)
    return bool(is_cleared) or denies(plain) is Denies.A_TROUBLE


def only_supposes(plain: str) -> bool:
    """ "Ele achava que havia furto" does not say what was found."""
    is_open = not any(words.search(plain) for words in (_NOT, _CLAUSE, _CLEARED, cues.DISMISSES))
    return is_open and bool(SUPPOSES.search(plain))


def clears(sentence: str) -> bool:
    """Whether a sentence brings up a suspect, or vouches for it, and then finds no fault."""
    frame = _BRINGS_UP.search(sentence)
    if frame is None or "r$" in sentence or _ADMITS.search(sentence):
        return False
    comment = sentence[frame.end() :]
    if frame["vouches"]:
        is_lacking = polarity.REMEDY.search(comment) and denies(comment) is Denies.A_NEED
        return bool(_NOT.search(comment) or cues.WELL.search(comment)) and not is_lacking
    if denies(comment) is Denies.A_TROUBLE:
        return True
    is_about_ill = not frame["topic"] or polarity.of(frame["topic"]) is Pole.ILL
    signs = (cues.TROUBLE, polarity.SUSPECT, cues.BY_HAND, cues.AGREED, cues.WISH, _NOT)
    is_calm = not any(words.search(comment) for words in signs)
    return is_about_ill and is_calm and bool(cues.WELL.search(comment) or _STEADY.search(comment))


def answer(question: str, reply: str) -> Denies | None:
    """What a reply that is only a no, or an all clear, says of its question."""
    clauses = _CLAUSE.split(
        re.sub(r"^(?:mas|r(?:esposta)?:|de (?:jeito|forma|modo|maneira)) ", "", reply)
    )
    first = clauses[-1] if reply.endswith(" que nao") else clauses[0]
    negator = _NOT.search(first)
    if _FAR_FROM_IT.fullmatch(first):
        return _of_topic(question)
    if _ALL_THE_TIME.fullmatch(reply) and not _NOT.search(question):
        named = _ANY_TROUBLE.sub("", question)
        return Denies.A_NEED if cues.TROUBLE.search(named) else None
    if negator is None:
        said = re.sub(r"^bom$|\bbem (?=\w)", "", first)
        is_fine = any(words.search(said) for words in (_CLEARED, cues.WELL, _SELDOM))
        is_of_a_suspect = polarity.of(question) and not cues.SMALL_TALK.search(question)
        is_bare = len(first.split()) < 7 and not _complains(reply)
        return Denies.A_TROUBLE if is_fine and is_bare and is_of_a_suspect else None
    if not _NO_WAY.fullmatch(_reach(first[negator.end() :])):
        return None
    if own := _of_topic(first[: negator.start()].rpartition("que ")[2]):
        return own
    is_nobodys = question.startswith("quem ") and not cues.TROUBLE.search(question)
    return Denies.A_NEED if is_nobodys else _of_topic(question) or Denies.A_TROUBLE


def _complains(clause: str) -> bool:
    """Whether a clause tells of a trouble, and does not only name one as its topic."""
    is_a_topic = re.match(
        r"(?:e )?(?:quanto|sobre|em relacao|no que|de|com|apesar|embora)\b", clause
    )
    has_verb = verbs.finite(clause) or re.search(r"\d", clause)
    return bool(cues.TROUBLE.search(clause) and has_verb and not is_a_topic) and not (
        cues.DISMISSES.search(clause)
    )


def _negations(clause: str, before: str) -> Iterator[Denies]:
    """Of the first negation in a clause. Those after it agree with it: "não falta nada"."""
    negator = _NOT.search(clause)
    if negator is None:
        return
    subject, said = clause[: negator.start()].strip(), clause[negator.start() :]
    is_content = _NO_COMPLAINT.search(said) and not re.search(r"nada (?:para|o que) ", said)
    if _IS_SO.match(said):
        yield Denies.A_NEED
    elif is_content or (not before and _NOT_THAT.fullmatch(clause)):
        yield Denies.A_TROUBLE
    else:
        verdict = _of_clause(subject, negator[0], said[len(negator[0]) :], before)
        # "O cliente some sem reclamar" is still a trouble.
        is_an_aside = negator[0] == "sem" or subject.endswith(("quando", " se"))
        yield Denies.A_NEED if is_an_aside and _complains(subject) else verdict


def _of_clause(subject: str, negator: str, rest: str, before: str) -> Denies:
    # "Ninguém da equipe reclama."
    rest = re.sub(r"^ [dn][aeo]s? \w+(?= \w)", "", rest) if negator == "ninguem" else rest
    head = _reach(rest)
    passed = rest[: len(rest) - len(head)]
    has = bool(_OF_HAVING.search(f"{negator} {passed}"))
    topic = _SPEAKS.sub("", subject).strip()
    if (undone := _UNDONE.match(rest)) and not _is_ill(undone[1]):
        return Denies.A_NEED
    if _NO_WAY.fullmatch(head) or (
        has and re.match(r"(?:n[oa]s?|nest\w+|ness\w+|em|ha|faz|desde|por) ", head)
    ):
        known = _of_topic(topic) or _of_topic(before)
        is_sold = re.search(r"\b(?:d(?:a|ao|eu)|fic\w+|pode\w*)\b", passed)
        return known or (Denies.A_NEED if is_sold else Denies.A_TRADE)
    if opinion := _THINKS.match(head):
        thought = head[opinion.end() :]
        is_ill = polarity.of(thought) is Pole.ILL or cues.TROUBLE.search(thought)
        return Denies.A_TROUBLE if is_ill or "seja" in thought else Denies.A_NEED
    if re.match(r"(?:ach|consider|julg)\w+ ", head) and _is_ill(head.rpartition(" ")[2]):
        return Denies.A_TROUBLE
    if _FALLS.match(head):
        is_stuck = polarity.should_fall(topic) or re.match(
            r"\w+ n[ao] (?:conta|dia|data|prazo)", head
        )
        return Denies.A_NEED if is_stuck else Denies.A_TROUBLE
    if _RISES.match(head):
        should_rise = polarity.should_fall(f"{topic} {head}") is False
        return Denies.A_NEED if should_rise else Denies.A_TROUBLE
    # "Não faltam queixas" and "a perda não é pequena" say that there is plenty.
    little = re.match(r"faltam?\b|pequen[oa]s?\b", head)
    if little and cues.TROUBLE.match(head[little.end() :].strip() or _ARTICLE.sub("", topic)):
        return Denies.A_NEED
    is_of_ill = _is_of_ill(topic) or (topic in ("", "aqui") and _is_of_ill(before))
    if _is_ill(head) or _is_ill(rest.strip()) or (_RECURS.match(head) and is_of_ill):
        return Denies.A_TROUBLE
    is_outside = polarity.OUTSIDE.search(" ".join((topic or before).split()[:2]))
    if is_outside and not _PERSISTS.match(head):
        return Denies.A_TROUBLE
    if negator == "nem" and re.match(r" [oa]s? ", rest):
        return _of_neither(rest)
    is_its_source = is_of_ill and re.match(r" (?:é|vem|veio|nasce|comeca) [dn][aeo]s? ", rest)
    if is_its_source or (_AT_FAULT.match(rest.strip()) and negator == "nao"):
        return Denies.A_TROUBLE
    # "Nada sai sem nota" is a safeguard, unlike "nada sai sem defeito" and "sem o dono".
    if (without := re.search(r" sem (?![oa]s? )(.+)", rest)) and not _is_ill(without[1]):
        return Denies.A_TRADE
    if has or negator in ("nenhum", "nenhuma", "zero"):
        return _of_having(head, topic, is_a_subject=not has)
    if re.match(r"ped\w+ ", head) and _is_ill(head.partition(" ")[2]):
        return Denies.A_TROUBLE
    if scope := _SCOPE.match(head):
        wanted = " ".join(head[scope.end() :].split()[:5])
        if polarity.of(wanted) is Pole.ILL and not head.startswith("paga"):
            return Denies.A_TROUBLE
        signs = (polarity.NEED, cues.WELL, re.compile(r"\b(?:que|nada|mais|ha)\b"))
        is_missed = any(words.search(wanted) for words in signs)
        # "O produto não vende" has no object, and "convênio a gente não atende" has it first.
        is_bare = not wanted and not re.search(r"a gente|mos$|export|parcel", f"{subject} {head}")
        is_by_us = negator != "ninguem" and not is_missed and not is_bare
        return Denies.A_TRADE if is_by_us else Denies.A_NEED
    # "Não provoca atraso" may be a denial, and "não resolve o atraso" is none.
    is_remedy = polarity.REMEDY.match(head) or negator in ("ninguem", "sem") or _OWED.match(head)
    brings_ill = _is_ill(_reach(f" {head.partition(' ')[2]}"))
    return Denies.A_TRADE if brings_ill and not is_remedy else Denies.A_NEED


def _of_neither(rest: str) -> Denies:
    """ "Nem o frete nem a embalagem pesam" has its news last."""
    said = rest.rpartition(" nem ")[2].split()
    is_ill = any(_is_ill(" ".join(said[at:])) for at in range(len(said)))
    is_lacking = re.search(r"\b(?:sabe|conhece|lembra)m?\b", rest)
    return Denies.A_TROUBLE if is_ill and not is_lacking else Denies.A_NEED


def _of_having(head: str, topic: str, *, is_a_subject: bool) -> Denies:
    """ "Não há cheques devolvidos" and "nenhum cliente saiu" have their news after the noun."""
    said = head.split()[:6]
    for at in range(1, min(len(said), 5 if is_a_subject else 3)):
        if said[at - 1] in (
            "de",
            "do",
            "da",
            "dos",
            "das",
            "para",
            "sobre",
            "contra",
            "entre",
            "que",
        ):
            break
        if _is_ill(" ".join(said[at:])):
            return Denies.A_TROUBLE
    pole = polarity.of(" ".join(said[:4]))
    if pole is Pole.NEED or cues.WELL.match(head) or (is_a_subject and verbs.finite(f"o {head}")):
        return Denies.A_NEED
    return Denies.A_TROUBLE if pole or _is_of_ill(topic) else Denies.A_TRADE


def _of_topic(topic: str) -> Denies | None:
    """What it is to have none of it."""
    pole = polarity.of(_SPEAKS.sub("", SUPPOSES.sub("", topic)))
    is_blamed = SUPPOSES.search(topic) and re.search(
        r"\b(?:fosse|era|seria|ser|causa|motivo|hipotese|culpa\w*|suspeit\w+|desconfi\w+)\b"
        r"|\b(?:confer|olh|audit|revis|cruz|examin|chec)(?:ei|amos|imos|i)\b(?! se)",
        topic,
    )
    if pole is Pole.ILL or is_blamed:
        return Denies.A_TROUBLE
    if pole is Pole.NEED:
        is_what_they_do = cues.TROUBLE.search(topic) and not cues.CONTROL.search(
            topic[: next(cues.TROUBLE.finditer(topic)).start()]
        )
        return Denies.A_TROUBLE if is_what_they_do else Denies.A_NEED
    return Denies.A_TROUBLE if SUPPOSES.search(topic) else None


def _reach(rest: str) -> str:
    """From the first word that carries news."""
    light = _LIGHT.match(rest)
    return rest[light.end() if light else 0 :].strip()


def _is_ill(head: str) -> bool:
    return bool(polarity.ill_at(head)) and not _OWED.match(head)


def _is_of_ill(topic: str) -> bool:
    return _is_ill(_ARTICLE.sub("", topic))

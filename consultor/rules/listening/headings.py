"""What a title, a heading or a label says of the text that follows it."""

import re

from balcao.core.text.phrases import either, phrases
from consultor.rules.items import Nature
from consultor.rules.listening import verbs
from consultor.rules.listening.amounts import MONTH
from consultor.rules.listening.spans import Span

# In words.
LONGEST_HEADING = 9
# What a heading or a label says of what follows. The first that fits wins.
_TITLES = {
    Nature.DENIAL: r"""o que (?:\w+ )?nao (?:é|e|foi|pesa|preocupa)(?! bo| feit)
        descart(?:ad\w+|amos|ou)|afastad[oa]s|negativas|negad[oa]s
        nao (?:é|e|sao) (?:\w+ )?(?:problema|causa)s?|pontos? (?:fortes?|positivos?)
        o que (?:\w+ )?(?:bem|funciona|ok)|fora de (?:questao|suspeita)
        tudo (?:certo|bem|ok)(?: com)?$|^(?:esta |ta )?ok$|sem problemas?|nao se aplica|forcas""",
    Nature.DECISION: r"""decis\w+|decid\w+|delibera\w+|encaminhamentos?
        proxim[oa]s? (?:passos?|acoes)|acao|acoes|combinad\w+|combinamos|tarefas?|pendencias?
        (?:a|para) fazer|o que ficou|to[ -]dos?|^todo$|providencias?|plano(?= de| imediato|$)
        compromissos?|acord(?:os|ado)|definicoes|definido|resolucoes|resolvido
        quem (?:faz|fica com) o que|action items?|next steps|licao de casa|dever de casa
        o que (?:\w+ )?fazer|recomendacoes|medidas|ficou assim|atribuicoes|follow.?ups?|acertos""",
    Nature.GOAL: r"""metas?|objetivos?|a?onde (?:\w+ )?quer\w* (?:chegar|estar)
        o que (?:\w+ ){0,2}quer\w*|alvo|expectativas?|resultados? esperados?|norte|sonho
        visao de futuro|ambicao""",
    Nature.CAUSE: r"causas?|motivos?|por ?ques?|razao|razoes|origem|explicacao|raiz",
    Nature.PROBLEM: r"""diagnostico|constatacoes|problemas?|dor|dores|dificuldades?|queixas?
        reclamacoes|gargalos?|desafios?|perdas?|achados
        (?:pontos?|situacoes|questoes) (?:levantad[oa]s?|critic[oa]s?|de atencao|fracos?|de dor
        de melhoria|negativos?|encontrad[oa]s|observad[oa]s)
        o que (?:\w+ ){0,2}(?:reclama\w*|apareceu|doi|incomoda|preocupa|pega|pegando|aperta|mal
        errado|ruim|trava|ouvi|vimos|vi|encontr\w+)|riscos?|ocorrencias?
        onde (?:\w+ ){0,2}(?:doi|aperta|perde|vaza|escapa)|preocupacoes|sintomas?|falhas
        entraves|nao conformidades|fraquezas|vazamentos|alertas""",
    Nature.STEP: r"""fluxo(?! de caixa)|processos?(?! trabalh)|rotina|passo a passo|etapas?
        caminho|jornada|percurso|as is|trajeto|passos?
        como (?:\w+ ){0,3}(?:funciona|anda|é|e|feit[oa]|acontece|roda|corre|sai|chega|faz\w*)
        ciclo|sequencia|^d[oa] \w+ (?:ate )?(?:a|ao|o) \w+$""",
    Nature.FACT: r"""numeros|retrato|dados|contexto|panorama|perfil|sobre a empresa|visao geral
        indicador\w*|fatos?|caracterizacao|porte|tamanho|raio.x|a empresa|o negocio|ficha
        historico|quem (?:é|sao)""",
}
SECTIONS = {nature: phrases(said) for nature, said in _TITLES.items()}
FRONT = re.compile(
    either(
        r"""presentes?|pres|presenca|participantes?|participaram|ausentes?|estiveram presentes
        convidados|(?:quem )?estava\w*(?: presentes?| na \w+)?|quem participou
        lista de presenca|pauta|agenda|ordem do dia|temas?|assunto|data(?: e \w+)?|local
        hora(?:rio)?|inicio|termino|duracao|de|para|cc|enviad[oa](?: em)?|empresa|cliente|ramo
        setor|segmento|atividade|razao social|cnpj|endereco|ref|re|fwd?|anexos?|redator\w*
        secretari[oa]|elaborad[oa] por|ata(?: \w+){0,2}|assinaturas?|telefone|e-?mail|com
        proxima (?:reuniao|visita|conversa)|proximo encontro
        objetivo d[ao] (?:reuniao|visita|encontro)|duvidas?(?: \w+){0,3}
        (?:obs|nota|lembrete)\.? (?:para mim|pessoal)|consultora? responsavel"""
    )
)
COLUMNS = {
    "owner": phrases(r"quem|resp\w*|dono|executor|area|setor|ator"),
    "due": phrases(r"quando|prazo|data|ate|entrega"),
    "cause": SECTIONS[Nature.CAUSE],
    "decision": SECTIONS[Nature.DECISION],
    "other": phrases(r"status|situacao|obs\w*|prioridade|^(?:no?|nao|item|id|ordem)$"),
}
_MEETING = re.compile(
    r"(?:^|[/|,–—-] )(?:ata|reuniao|visita|notas?(?! fisc)|anotac\w+|resumo|relat\w+|memoria"
    r"|conversa|call|entrevista"
    r"|transcricao|registro|diagnostico|kick.?off)\b"
)
HEADER = phrases(r"o que|valor|impacto|descricao|custo|atividade|quanto|item")
_ANNOUNCES = phrases(r"assim|seguintes?|abaixo|descrit\w+")


def section_of(title: str) -> Nature | None:
    if re.search(r"\bnao (?:funciona|(?:vai|esta|ta|anda) (?:bem|bom|legal|funcionando))", title):
        return Nature.PROBLEM
    found = {nature: hit for nature, words in SECTIONS.items() if (hit := words.search(title))}
    if Nature.DENIAL in found:
        return Nature.DENIAL
    return min(found, key=lambda nature: found[nature].start(), default=None)


def labelled(label: str) -> Nature | None:
    if re.search(r"\d", re.sub(r" \d\d?$", "", label)):
        return None
    section = section_of(label)
    if len(label.split()) <= 2 or _ANNOUNCES.search(label) or label.endswith("-se"):
        return section
    opens = section is not None and SECTIONS[section].search(" ".join(label.split()[:4]))
    is_bare = not verbs.finite(label) or re.match(r"o que|como|ficou|ficaram", label)
    names_it = section is Nature.PROBLEM and re.search(r" (?:d[eao]s?|com|n[ao]s?|em) ", label)
    return section if opens and is_bare and not names_it else None


def is_bold(title: Span) -> bool:
    if not title or title.size > LONGEST_HEADING:
        return False
    source = title.source
    start, end = source.starts[title.start], source.ends[title.end - 1]
    opens = re.search(r"(?:^|\n)[^\w\n]*\*[\d. ]*$", source.typed[max(start - 9, 0) : start])
    return bool(opens and re.match(r":?\*", source.typed[end : end + 2])) and "*" not in title.quote


def is_a_title(line: Span) -> bool:
    plain = line.plain
    if line.size > 2 * LONGEST_HEADING or ". " in plain or verbs.opens_with_infinitive(plain):
        return False
    is_dated = re.search(rf"\b\d\d?(?:/\d\d?| de (?:{MONTH}))\b", plain) and not verbs.finite(plain)
    is_capitalised = all(word[0].isupper() or len(word) < 4 for word in line.cased.split())
    is_a_name = line.size > 1 and is_capitalised and not re.search(r"\d", plain)
    is_a_name = (
        is_a_name and not section_of(plain) and not (line.cased.isupper() and verbs.finite(plain))
    )
    return bool(_MEETING.search(plain) or is_dated or is_a_name)

"""The plain words for hypotheses, options and tests."""

import re

from balcao.core.text.phrases import either, phrases
from pachai.rules.sentences import Hit, Sentence

# Nouns end like the conditional too ("padaria", "parceria"), so its verbs are listed.
_WOULD = either(r"""
    pod|dev|s|t|resolv|val|faz|f|d|ajud|funcion|reduz|diminu|aument|evit|melhor|cust|sa|fic|exig
    permit|facilit|economiz|elimin|cort|ganh|perd|precis|consegu|compens|us|pag|cobr|comec|test
    tr|atra|aceler|simplific|mud|troc|coloc|cri|lev|demor|ger|bast|serv|rol|vend|mand|tent
    oferec|atend|acab|segur|liber|tir|deix|abr|mont|lanc|prefer|escolh|apost|salv|ench|top|avis
""")
_OPTIONS = phrases(
    r"""
    talvez|quem sabe(?= (?:\w+r|um|uma|se|a gente|eu)\b)|de repente(?= (?:\w+r|um|uma|a gente)\b)
    <would>(?:a|e|i)ria(?:m|mos)?|podia(?:mos)?|dava pra|iria|que tal
    sera que (?:\w+r|da|vale|um|uma|se)
    e se(?= ~ (?:\w+sse(?:m|mos)?|\w+r|\w+rmos)\b| (?:a gente|eu|nos)\b)
    se (?:eu |a gente |nos )(?:\w+ )?(?:\w+sse(?:mos)?|\w+[aei]r(?:mos)?)|se \w+ssemos
    se (?:isso |nao )?(?:funcionar|der (?:certo|bom|errado)|rolar|colar|pegar)|suponh\w+|supondo
    imagina se
    (?:pens(?:ei|ando|amos|o)|pensado) (?:\w+ )?em (?:\w+r|um|uma|duas|dois|tres)
    (?:pensei|pensando) (?:num|numa)|cogit\w+|consider(?:o|ei|amos) \w+r|(?:uma|outra) via
    (?:quem|se \w+(?: \w+)?) (?!di|cla|intere|e)\w+[aei]sse(?:m)?
    (?:estou|estamos|estava|ando|venho) (?:considerando|avaliando|inclinad[oa]|tendendo)
    hipoteses?|alternativas?|opc(?:ao|oes)|possibilidades?|abordage(?:m|ns)|sugest(?:ao|oes)|sugiro
    proponho|(?:minha|uma|outra) (?:proposta|aposta|solucao|saida|estrategia)|aposto|plano [ab]
    (?:um|outro|dois|tres|primeiro|segundo|melhor) caminhos?|(?:outro|um) jeito (?:e|de)
    (?:duas|tres) (?:saidas|ideias|formas|frentes|solucoes)|(?:outra|segunda) ideia|outra e \w+r
    (?:a|minha|uma) (?:ideia|saida|solucao) (?:e|era) \w+r|cenario (?:\w|um|dois)
    test(?:ar|o|amos|ando|armos|a|e|es|ei)|experiment(?:ar|o|os|amos|ando)|pilot(?:o|ar)|mvp|poc
    prototip\w+|valid(?:ar|armos|o|amos)|prova de conceito|simular|grupo (?:de )?controle
    compar(?:ar|o|ando|amos|ei|ad[oa]|acao|ativo)|versus|vs|pros e contras|trade ?offs?
    (?:des)?vantage(?:m|ns)|por outro lado|em compensacao|em vez de|ao inves de|no lugar de
    (?:duvida|dividid[oa]|decidir|escolher|estou|fico|pensando) entre|ou entao|ou senao
    (?:vou|vamos|ou|quero|posso|podemos|vale) tentar|(?:podemos|posso|a gente pode) (?!<talk>)\w+r
    (?:minha|outra|primeira) ideia|(?:estou|estamos) querendo (?:colocar|criar|lancar|botar|trocar)
    mais em conta|(?:mas|ja|enquanto) (?:\w+ ){0,5}(?:cust|gast|sai)\w+ (?:menos|mais barato)
    \w{3,}[aei]ria(?:m|mos)?(?= (?:[oa]s?|um|uma|mais|menos|muito|bem|isso|tudo|\w+[aei]r)\b)
    da pra (?!<talk>|<use>)\w+r|vale (?:mais )?a pena|vale mais|compensa mais|faz mais sentido
    prefiro
    (?:e|parece|acho|sai|fica) (?:bem )?(?:mais (?:barat|simples|facil|rapid|segur|viavel)\w*)
    (?:acho|e|parece) melhor \w+r|ver se (?:\w+ ){0,3}(?:funciona|cola|pega|\w+ certo|melhora)
    ver (?:no que da|o que acontece)|(?:^|(?<=, ))ou (?!seja|nao)\w+|pode ser (?:que|um|uma|\w+r)
    nao sei se (?:\w+ ){1,8}ou(?! nao)|(?:pode|deve) (?:resolver|ajudar|funcionar|reduzir)
    """,
    would=_WOULD,
    use=r"(?:salvar|compartilhar|baixar|filtrar|curtir|acompanhar|consultar|escolher)\b",
    talk=r"(?:ver|falar|conversar|continuar|seguir|pausar|parar|resumir|voltar"
    r"|retomar|dizer|explicar|contar|perceber|notar|acreditar|entender|registrar|fechar|pensar)\b",
)

_DENIED = re.compile(
    r"\b(?:nao|nem|sem|nunca|nenhuma?|ninguem) "
    r"(?:(?:tenho|temos|tem|ha|vejo|existe|estou|quero|vou|vamos|e|a|uma|outra|nenhuma|muita"
    r"|mais|se|da|pra|consigo|sei|pensei|em) ){0,3}$"
)
# Typed without its accent, "séria" follows its noun and ends the phrase.
_SERIOUS = re.compile(
    r"\b(?:falha|empresa|coisa|questao|crise|dor|situacao|pessoa|gente|marca|conversa|perda"
    r"|dificuldade|reclamacao|limitacao|queda|doenca|ameaca|muito|bem|tao|super|e) $"
)
_WOULD_BE = re.compile(r" (?:\w+r|um|uma|o|a|melhor|mais|menos|bom|boa|ideal|otim[oa])\b")
_NOUN = re.compile(
    r"(?:\b(?:[ao]s?|um|uma|[dn]as?|de|em|pra|pela|com|minha|nossa|sua|essa|cada|toda|sou|e) "
    r"\w+ria|\b(?:diaria|\w+(?:essaria|inaria|ionaria|etaria|itaria|ncaria)|materia|varia))$"
)
# "Você poderia explicar?" asks the assistant for something.
_COURTESY = re.compile(
    r" (?:voce )?(?:me \w+|explicar|resumir|repetir|fazer um resumo|dizer|pausar(?: ,|$))\b"
)
# Things that the product has, as in "o teste grátis".
_FEATURE = re.compile(
    r"(?:testes? (?:gratis|gratuito|de (?:gravidez|covid|sangue))|opc\w+ no menu)"
)
_PRODUCT_HAS = re.compile(
    r"\b(?:(?:faz|fazem|responde|respondem) (?:um|o|os) testes?|clica\w* na opcao"
    r"|(?:app|site|tela|menu|sistema) (?:\w+ )?(?:tem|mostra|da) (?:\w+ )?opc\w+)"
)
_KNOWN_VERB = re.compile(rf"{_WOULD}[aei]ria")


def find(sentence: Sentence) -> list[Hit]:
    return [hit for hit in sentence.find(_OPTIONS) if _is_meant(hit)]


def _is_meant(hit: Hit) -> bool:
    before = hit.clause_before
    if hit.text == "seria" and _SERIOUS.search(before) and not _WOULD_BE.match(hit.after):
        return False
    if not _KNOWN_VERB.fullmatch(hit.text) and _NOUN.search(before + hit.text):
        return False
    if hit.text.startswith(("teste", "opc")) and _PRODUCT_HAS.search(before + hit.text + hit.after):
        return False
    if _COURTESY.match(hit.after) or _FEATURE.match(hit.text + hit.after):
        return False
    # "Não seria melhor cobrar antes?" and "isso não resolveria" still weigh an option.
    return hit.text.endswith(("ria", "riam", "riamos")) or not _DENIED.search(before)

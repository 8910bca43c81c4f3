"""The examples that the classifier learns from: one a line, in a file named after their label."""

from importlib.resources import files

from balcao.core.text.classifier import Example
from pachai.rules.sentences import split
from pachai.rules.states import Label

FOLDER = files("pachai.rules") / "examples"

# What is learnt about one word of a family then holds for the others.
_FAMILIES = {
    "1": """depois amanha tarde logo breve segunda terca quarta quinta sexta sabado proxima""",
    "2": """volto retorno retomo retomamos continuo continuamos seguimos sigo apareco venho
        falamos chamo procuro respondo escrevo""",
    "3": """vou preciso tenho estou deixa vamos quero""",
    "4": """ele ela eles elas cliente clientes usuario usuarios aluno alunos paciente pessoal povo
        equipe time gerente vendedor fornecedor funcionario sistema app pessoa concorrente""",
    "5": """todo toda sempre cada costumo costuma geralmente normalmente vezes vive""",
    "6": """minuto minutos minutinho instante instantinho momento momentinho segundinho pouco
        pouquinho tempinho rapidinho""",
    "7": """decidido decidida decidi resolvido definido fechado encerrado escolhido escolhi
        aprovado convencido convencida batido pronto""",
    "8": """nao nem nunca ninguem nada sem nenhum nenhuma""",
    "9": """dois duas tres quatro cinco seis sete oito nove dez onze doze quinze vinte trinta
        quarenta cinquenta sessenta oitenta cem duzentos trezentos quinhentos mil metade""",
}
_FAMILY = {word: f"#{name}" for name, words in _FAMILIES.items() for word in words.split()}
_ENDINGS = (
    (("aria", "eria", "iria", "ariam", "eriam", "ava", "asse", "esse"), "#a"),
    (("ando", "endo", "indo"), "#b"),
    (("ou", "aram", "eram", "ei"), "#c"),
    (("ar", "er", "ir"), "#d"),
    (("am", "em"), "#e"),
)


def examples() -> list[Example]:
    return [
        (line, label.value)
        for label in Label
        for line in (FOLDER / f"{label}.txt").read_text("utf-8").splitlines()
    ]


def spell(text: str) -> str:
    """Plain words, the breaks between clauses and a question mark, then each word's family."""
    words = " ".join(each.text + " ?" * each.is_question for each in split(text)).split()
    return " ".join([*words, *filter(None, map(_family, words))])


def _family(word: str) -> str:
    if word in _FAMILY or word.isdigit():
        return _FAMILY.get(word, "#9")
    return next((name for ends, name in _ENDINGS if len(word) > 4 and word.endswith(ends)), "")

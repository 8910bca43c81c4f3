"""An invented dental clinic's bot."""

CPF, WHO = "52998224725", "11144477735"
BILLED = {"aberto": True, "vence": "10/04/2027", "valor": 150.5, "linha": "3419.179"}
SETTLED = {"aberto": False}


def ask(slot, kind="text", **more):
    return {"ask": slot, "type": kind, "text": f"Diga: {slot}.", **more}


def when(value, then, otherwise=(), **test):
    return {"if": {"value": value, **test}, "then": list(then), "else": list(otherwise)}


CLINIC = {
    "menu": [
        {"label": "Marcar consulta", "flow": "consulta"},
        {"label": "Pagar a fatura", "flow": "fatura"},
        {"label": "Reclamação de cobrança", "team": "financeiro"},
        {"label": "Falar com a {company}", "action": "person"},
    ],
    "flows": {
        "consulta": {
            "description": "O paciente quer marcar uma consulta.",
            "examples": ["quero marcar uma consulta", "preciso de um dentista"],
            "steps": [
                ask("cpf", "document"),
                ask("convenio", "choice", label="Convênio", options=["Unimed", "Particular"]),
                {"call": "erp", "path": "/pacientes/{cpf}", "save": "paciente", "optional": True},
                when(
                    "paciente.ativo",
                    [{"say": "Olá de novo, {paciente.nome}!"}],
                    [ask("nome", "name", keep=True)],
                    equals=True,
                ),
                {"do": "book", "calendar": ["Dra. Ana", "Dr. Bruno"], "text": "Com quem?"},
            ],
        },
        "fatura": {
            "description": "O paciente quer pagar uma fatura em aberto.",
            "examples": ["quero pagar minha fatura"],
            "steps": [
                ask("cpf", "document"),
                {"call": "erp", "path": "/boletos/{cpf}", "save": "conta"},
                when(
                    "conta.aberto",
                    [{"say": "R$ {conta.valor} até {conta.vence}: {conta.linha}"}],
                    [{"say": "Nada em aberto."}, {"do": "hand_over", "team": "Financeiro"}],
                    equals=True,
                ),
            ],
        },
    },
}

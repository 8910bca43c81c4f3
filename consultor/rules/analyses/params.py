"""A request's parameters, as typed values."""

from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals, wording
from consultor.rules.analyses.spec import Method, Needs


class Params:
    def __init__(
        self, method: Method, given: Mapping[str, str], assume: Callable[[str], None]
    ) -> None:
        self._declared = {param.name: param for param in method.params}
        self._given = {fold(name): text.strip() for name, text in given.items() if text.strip()}
        self._assume = assume
        if unknown := [name for name in self._given if name not in self._declared]:
            known = ", ".join(self._declared) or "nenhum"
            raise Needs(f"{method.name} não tem o parâmetro “{unknown[0]}”. Parâmetros: {known}.")

    def has(self, name: str) -> bool:
        return name in self._given

    def text(self, name: str) -> str:
        return self._given.get(name, self._declared[name].default)

    def require(self, *names: str) -> None:
        if missing := [name for name in names if not self.text(name)]:
            wanted = "; ".join(f"{self._declared[name].label} ({name})" for name in missing)
            raise Needs(f"Para calcular, informe: {wanted}.", params=missing)

    def refuse(self, name: str, expected: str) -> Needs:
        label = self._declared[name].label
        return Needs(
            f"{label} ({name}): informe {expected}, e não “{self.text(name)}”.", params=[name]
        )

    def number(self, name: str, *, signed: bool = False) -> Decimal:
        self.require(name)
        text = self.text(name)
        value = literals.number(text)
        if value is None or "%" in text:
            raise self.refuse(name, "um número, como 1.234,56")
        if value < 0 and not signed:
            raise self.refuse(name, "um número que não seja negativo")
        if literals.is_ambiguous(text):
            plain = wording.number(value, 3).replace(".", "")
            self._assume(f"“{text}” foi lido à brasileira, como {plain}.")
        return value

    def rate(self, name: str, *, signed: bool = False) -> Decimal:
        self.require(name)
        text = self.text(name)
        value = literals.number(text)
        if value is not None and "%" not in text and abs(value) >= 1:
            value /= 100
            self._assume(f"{self._declared[name].label}: “{text}” foi lido como {text}%.")
        if value is None or value > 1 or (value < 0 and not signed):
            raise self.refuse(name, "um percentual de 0% a 100%")
        return value

    def day(self, name: str, default: date) -> date:
        if not self.has(name):
            return default
        period = literals.period(self.text(name))
        if period is None or period[0] != period[1]:
            raise self.refuse(name, "uma data, como 31/01/2026 ou 2026-01-31")
        return period[0]

    def flag(self, name: str) -> bool:
        value = literals.flag(self.text(name))
        if value is None:
            raise self.refuse(name, "sim ou não")
        return value

    def choice(self, name: str) -> str:
        choices = self._declared[name].choices
        if (value := fold(self.text(name))) not in choices:
            raise self.refuse(name, " ou ".join(choices))
        return value

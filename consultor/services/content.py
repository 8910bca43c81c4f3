"""Adapters and playbooks, parsed once for each change to them."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from django.db.models import Count, Max, QuerySet

from consultor.models import Firm, Playbook, SectorAdapter
from consultor.rules import catalog

_EMPTY = catalog.Adapter(sector=catalog.GENERIC, name="Geral")


def firm() -> Firm:
    return Firm.objects.first() or Firm(pk=1)


def adapters() -> Sequence[catalog.Adapter]:
    return _adapters(_stamp(SectorAdapter.objects.all()))


def adapter(sector: str) -> catalog.Adapter:
    """A sector's adapter with the generic one behind it, or the generic one alone."""
    by_sector = {each.sector: each for each in adapters()}
    generic = by_sector.get(catalog.GENERIC, _EMPTY)
    return catalog.with_generic(by_sector.get(sector, generic), generic)


def playbooks() -> Sequence[catalog.Playbook]:
    return _playbooks(_stamp(Playbook.objects.filter(is_active=True)))


def load_starters() -> None:
    sectors, methods = _starters()
    SectorAdapter.objects.bulk_create(SectorAdapter(**s.model_dump(mode="json")) for s in sectors)
    Playbook.objects.bulk_create(
        Playbook(**method.model_dump(mode="json", exclude_none=True)) for method in methods
    )


@cache
def _starters() -> tuple[list[catalog.Adapter], list[catalog.Playbook]]:
    folder = files("consultor") / "starter"
    sectors = (tomllib.loads(file.read_text("utf-8")) for file in (folder / "sectors").iterdir())
    methods = tomllib.loads((folder / "playbooks.toml").read_text("utf-8"))["playbook"]
    return (
        [catalog.Adapter.model_validate(sector) for sector in sectors],
        [catalog.Playbook.model_validate(method) for method in methods],
    )


def _stamp(rows: QuerySet[SectorAdapter] | QuerySet[Playbook]) -> tuple[object, ...]:
    """Any edit changes this, so it keys the caches."""
    return tuple(rows.aggregate(Count("pk"), Max("updated_at")).values())


@lru_cache(maxsize=1)
def _adapters(stamp: object) -> Sequence[catalog.Adapter]:
    return [row.as_value() for row in SectorAdapter.objects.all()]


@lru_cache(maxsize=1)
def _playbooks(stamp: object) -> Sequence[catalog.Playbook]:
    return [row.as_value() for row in Playbook.objects.filter(is_active=True)]

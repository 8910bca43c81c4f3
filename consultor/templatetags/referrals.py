"""Links from findings and cards to where they were discussed."""

from django import template
from django.contrib.auth.models import User

from balcao.core.records import referrals
from balcao.core.records.referrals import Link
from consultor.models import Card, Evidence
from consultor.services import casebook

register = template.Library()


@register.simple_tag
def discussion_of(row: Evidence, user: User) -> Link | None:
    return referrals.forum().entrance(user, row.pk) if casebook.is_finding(row) else None


@register.simple_tag
def verdict_of(card: Card, user: User) -> Link | None:
    return referrals.forum().verdict(user, card.pk)

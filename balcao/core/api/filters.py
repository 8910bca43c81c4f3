"""The filters that lists use. django-filter has no types, so only this module imports it."""

from django import forms
from django_filters.rest_framework import (  # type: ignore[import-untyped]
    CharFilter,
    ChoiceFilter,
    DateFilter,
    Filter,
    FilterSet,
    UUIDFilter,
)

__all__ = ["CharFilter", "ChoiceFilter", "DateFilter", "FilterSet", "IdFilter", "UUIDFilter"]


class IdFilter(Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

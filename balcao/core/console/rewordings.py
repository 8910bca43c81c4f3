"""Django's own strings whose pt-BR reads badly, as when it takes every record as masculine.

Naming them here puts them in our catalogue, which comes before Django's.
"""

from django.utils.translation import gettext_noop

REWORDED = (
    gettext_noop("%(app)s administration"),
    gettext_noop("Add another %(verbose_name)s"),
    gettext_noop("Authentication and Authorization"),
    gettext_noop("No, take me back"),
    gettext_noop("Sat"),
    gettext_noop("%(name)s with ID “%(key)s” doesn’t exist. Perhaps it was deleted?"),
    gettext_noop(
        "Are you sure you want to delete the selected %(objects_name)s? All of the following "
        "objects and their related items will be deleted:"
    ),
    gettext_noop(
        "Please enter the correct %(username)s and password for a staff account. Note that both"
        " fields may be case-sensitive."
    ),
    gettext_noop("Successfully deleted %(count)d %(items)s."),
    gettext_noop("Thanks for spending some quality time with the web site today."),
    gettext_noop("The %(name)s “%(obj)s” was deleted successfully."),
    gettext_noop("The {name} “{obj}” was added successfully."),
    gettext_noop("The {name} “{obj}” was changed successfully."),
    gettext_noop("The {name} “{obj}” was changed successfully. You may edit it again below."),
    gettext_noop("You may edit it again below."),
    gettext_noop("email address"),
    gettext_noop("first name"),
    gettext_noop("last name"),
)

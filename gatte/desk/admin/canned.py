from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import RecordAdmin
from gatte.desk.models import CannedReply


@admin.register(CannedReply)
class CannedReplyAdmin(RecordAdmin):
    empty_hint = _("Write what you often say. In the inbox, type / to use it.")
    list_display = ("shortcut", columns.excerpt("text", _("text"), 110))
    search_fields = ("shortcut", "text")
    fields = ("shortcut", "text")

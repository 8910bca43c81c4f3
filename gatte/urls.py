from django.urls import include, path

from gatte.bot.knowledge import views as sources
from gatte.bot.teaching.views import teach, trials
from gatte.bot.views import assistance, playground
from gatte.campaigns.views import editing as campaign_form
from gatte.campaigns.views import watching as campaigns
from gatte.contacts import views as imports
from gatte.desk.views import (
    chat_actions,
    custom_fields,
    delivery,
    inbox,
    narrowing,
    sorting_actions,
    templating,
    ticket_actions,
)
from gatte.merging import views as merging
from gatte.presets import views as presets
from gatte.reports.views import listing as counted
from gatte.reports.views import page as reports
from gatte.sales import views as agenda

app_name = "gatte"

urlpatterns = [
    path("inbox/", inbox.queue_alone, name="inbox"),
    path("inbox/<int:pk>/", inbox.conversation, name="escalation"),
    path("inbox/<int:pk>/messages/", chat_actions.reply, name="escalation-reply"),
    path("inbox/<int:pk>/transitions/", chat_actions.move, name="escalation-move"),
    path("inbox/<int:pk>/reopen/", chat_actions.undo_close, name="escalation-reopen"),
    path("inbox/<int:pk>/team/", chat_actions.send_to_team, name="escalation-team"),
    *(
        path(f"inbox/{folder}<int:pk>/{verb}/", view, {"sort": sort}, name=f"{record}-{verb}")
        for folder, record, sort in (
            ("", "escalation", sorting_actions.CHATS),
            ("tickets/", "ticket", sorting_actions.TICKETS),
        )
        for verb, view in (
            ("labels", sorting_actions.labels),
            ("relabel", sorting_actions.relabel),
            ("snooze", sorting_actions.snooze),
            ("wake", sorting_actions.wake),
        )
    ),
    path("inbox/availability/", sorting_actions.set_available, name="availability"),
    path("inbox/filters/", narrowing.choices, name="filters"),
    path("inbox/filters/save/", narrowing.save, name="filter-save"),
    path("inbox/filters/forget/", narrowing.forget, name="filter-forget"),
    path("inbox/tickets/<int:pk>/read/", ticket_actions.mark_read, name="ticket-read"),
    path("inbox/tickets/<int:pk>/", inbox.ticket, name="ticket"),
    path("inbox/tickets/<int:pk>/comments/", ticket_actions.comment, name="ticket-comment"),
    path("inbox/tickets/<int:pk>/transitions/", ticket_actions.move, name="ticket-move"),
    path("inbox/tickets/<int:pk>/edit/", ticket_actions.edit, name="ticket-edit"),
    path("inbox/contacts/", chat_actions.reach, name="contact-reach"),
    path("inbox/contacts/<int:pk>/", inbox.contact, name="contact"),
    path("inbox/contacts/<int:pk>/messages/", chat_actions.write, name="contact-write"),
    path("inbox/contacts/<int:pk>/take-over/", chat_actions.take_over, name="contact-take-over"),
    path("inbox/contacts/<int:pk>/read/", chat_actions.mark_read, name="contact-read"),
    path("inbox/contacts/<int:pk>/retry/", delivery.retry, name="contact-retry"),
    path("inbox/contacts/<int:pk>/channel/", delivery.choose, name="contact-channel"),
    path("inbox/contacts/<int:pk>/template/", delivery.reopen, name="contact-reopen"),
    path("inbox/contacts/<int:pk>/templates/", templating.sheet, name="contact-templates"),
    path("inbox/contacts/<int:pk>/templates/send/", templating.send, name="contact-template"),
    path("inbox/contacts/<int:pk>/tickets/", ticket_actions.open_ticket, name="contact-ticket"),
    path("inbox/contacts/<int:pk>/suggestion/", assistance.suggest, name="contact-suggest"),
    path("inbox/contacts/<int:pk>/summary/", assistance.summarise, name="contact-summarise"),
    path(
        "inbox/contacts/<int:pk>/labels/", sorting_actions.labels_of_contact, name="contact-labels"
    ),
    path(
        "inbox/contacts/<int:pk>/relabel/", sorting_actions.relabel_contact, name="contact-relabel"
    ),
    path("inbox/contacts/<int:pk>/fields/", custom_fields.of_contact, name="contact-fields"),
    path("inbox/contacts/<int:pk>/fill/", custom_fields.fill_contact, name="contact-fill"),
    path("inbox/tickets/<int:pk>/fields/", custom_fields.of_ticket, name="ticket-fields"),
    path("inbox/tickets/<int:pk>/fill/", custom_fields.fill_ticket, name="ticket-fill"),
    path("contacts/<int:pk>/merge/", merging.choose, name="contact-merge"),
    path("contacts/<int:pk>/merge/confirm/", merging.confirm, name="contact-merge-confirm"),
    path("import/", imports.begin, name="import"),
    path("import/sample.xlsx", imports.sample_sheet, name="import-sample"),
    path("import/uploads/", imports.upload, name="import-upload"),
    path("import/<int:pk>/", imports.detail, name="import-detail"),
    path("import/<int:pk>/answer/", imports.answer, name="import-answer"),
    path("import/<int:pk>/discard/", imports.discard, name="import-discard"),
    path("sources/", sources.listing, name="sources"),
    path("sources/new/", sources.add, name="source-add"),
    path("sources/<int:pk>/", sources.detail, name="source"),
    path("sources/<int:pk>/again/", sources.again, name="source-again"),
    path("sources/<int:pk>/delete/", sources.delete, name="source-delete"),
    path("campaigns/", campaigns.listing, name="campaigns"),
    path("campaigns/new/", campaign_form.new, name="campaign-new"),
    path("campaigns/create/", campaign_form.create, name="campaign-create"),
    path("campaigns/wording/", campaign_form.wording, name="campaign-wording"),
    path("campaigns/<int:pk>/", campaigns.detail, name="campaign"),
    path("campaigns/<int:pk>/edit/", campaign_form.edit, name="campaign-edit"),
    path("campaigns/<int:pk>/update/", campaign_form.update, name="campaign-update"),
    path("campaigns/<int:pk>/transitions/", campaigns.move, name="campaign-move"),
    path("campaigns/<int:pk>/test/", campaigns.test, name="campaign-test"),
    path("campaigns/<int:pk>/delete/", campaigns.delete, name="campaign-delete"),
    path("kind/", presets.ask, name="kind"),
    path("kind/choose/", presets.choose, name="kind-choose"),
    path("reports/", reports.show, name="reports"),
    path("reports/counted/", counted.show, name="reports-counted"),
    path("teach/", teach.misses, name="teach"),
    path("teach/examples/", teach.add_example, name="teach-example"),
    path("teach/dismissals/", teach.dismiss, name="teach-dismiss"),
    path("trials/", trials.form, name="trials"),
    path("trials/run/", trials.run, name="trials-run"),
    path("agenda/", agenda.week, name="agenda"),
    path("agenda/week.ics", agenda.week_file, name="agenda-file"),
    path("agenda/<int:pk>.ics", agenda.demo_file, name="demo-file"),
    path("editor/", include("gatte.bot.editor.urls")),
    path("playground/", playground.chat, name="playground"),
    path("playground/messages/", playground.say, name="playground-say"),
    path("playground/restart/", playground.restart, name="playground-restart"),
]

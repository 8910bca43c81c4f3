from django.urls import path
from django.views.generic import RedirectView

from balcao.core.accounts.views import second_factor
from balcao.core.console import first_steps
from balcao.core.turns.views import transcripts

app_name = "console"

_home = RedirectView.as_view(pattern_name="admin:index")

urlpatterns = [
    path("console/steps/skip/", first_steps.skip, name="skip-step"),
    path("console/second-factor/", second_factor.manage, name="second-factor"),
    path("console/second-factor/step/", second_factor.step, name="second-step"),
    path("", _home, name="root"),
    path("console/", _home, name="home"),
    path("console/attachments/<uuid:public_id>/", transcripts.attachment, name="attachment"),
]

"""Using admin pages as a browser does: a form is sent with all that it showed."""

from html.parser import HTMLParser

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.buttons, self.open = {}, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if "formaction" in attrs:
            self.buttons.append(attrs["formaction"])
        elif tag in {"select", "textarea"}:
            self.open = (tag, name)
            self.values[name] = [] if tag == "select" else ""
        elif tag == "option" and "selected" in attrs:
            self.values[self.open[1]].append(attrs["value"])
        elif tag == "input" and name and (attrs.get("type") != "checkbox" or "checked" in attrs):
            blank = "on" if attrs.get("type") == "checkbox" else ""
            self.values.setdefault(name, []).append(attrs.get("value", blank))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in {"select", "textarea"}:
            self.open = None


class Page:
    def __init__(self, client, response):
        assert response.status_code == 200
        self.client, self.response, self.text = client, response, response.content.decode()
        self.path = response.wsgi_request.get_full_path()
        controls = _Controls()
        controls.feed(self.text)
        self.values = {name: value for name, value in controls.values.items() if name}
        self.buttons = {action.split("/")[-2]: action for action in controls.buttons}

    def submit(self, **changes):
        return self._post(self.path, {**self.values, **changes})

    def press(self, button):
        return self._post(self.buttons[button], {})

    def act(self, action, *records):
        chosen = [record.pk for record in records]
        return self._post(self.path, {"action": action, "index": 0, "_selected_action": chosen})

    @property
    def rows(self):
        return list(self.response.context["cl"].result_list)

    def _post(self, path, data):
        return Page(self.client, self.client.post(path, data, follow=True))


class Visitor:
    def __init__(self, user):
        self.client = Client(headers={"accept-language": "en"})
        self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def get(self, path, **query):
        return Page(self.client, self.client.get(path, query, follow=True))

    def open(self, record):
        return self.get(url(record, "change", record.pk))

    def add(self, model, **values):
        return self.get(url(model, "add")).submit(**values)

    def list(self, model, **query):
        return self.get(url(model, "changelist"), **query)

    def queries_to_list(self, model):
        self.list(model)
        with CaptureQueriesContext(connection) as queries:
            self.list(model)
        return len(queries)

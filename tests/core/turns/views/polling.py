"""An open page that polls as the browser's script does."""

import re

HTMX = {"HX-Request": "true"}


class OpenPage:
    def __init__(self, client, url, **query):
        self.client, self.url, self.query = client, url, query
        response = client.get(url, query)
        assert response.status_code == 200
        self.text = response.text
        self._take(response.text)

    def poll(self):
        """What changed, or None for a 204."""
        response = self.client.get(self.url, self.query, headers={**HTMX, "HX-Trigger": "poller"})
        if response.status_code == 204:
            return None
        assert response.status_code == 200
        self._take(response.text)
        return response.text

    @property
    def last_message(self):
        return self.query.get("after", 0)

    def _take(self, html):
        for name, digest in re.findall(r'data-region="(\w+)" data-digest="(\w+)"', html):
            self.query[f"digest-{name}"] = digest
        if ids := re.findall(r'data-listening="(\d+)"', html):
            self.query["listening"] = ",".join(ids)
        if ids := re.findall(r'data-message="(\d+)"', html):
            self.query["after"] = ids[-1]

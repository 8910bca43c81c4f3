"""A browser that notes each violation of a Content Security Policy, in all of its tabs."""

# Chromium logs most violations by itself, but not an evaluation whose error is caught.
REPORTER = """
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `Content Security Policy: ${event.effectiveDirective} blocked ${event.blockedURI}`
));
"""


class Watched:
    _violations = []

    def __init__(self, browser):
        self._browser = browser

    def new_context(self, **options):
        context = self._browser.new_context(**options)
        context.add_init_script(REPORTER)
        context.on("console", self._note)
        return context

    @classmethod
    def take_violations(cls):
        taken, cls._violations[:] = list(cls._violations), []
        return taken

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self._violations.append(f"{message.location['url']}: {message.text}")

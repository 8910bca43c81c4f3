from django.urls import path

from gatte.bot.editor.views import edits, files, history, page, probing, trying

_VIEWS = {
    "cards": page.open_card,
    "save": edits.save,
    "add": edits.add,
    "move": edits.move,
    "remove": edits.remove,
    "duplicate": edits.duplicate,
    "switch": edits.switch,
    "add-flow": edits.add_flow,
    "describe": edits.describe,
    "undo": edits.undo,
    "discard": edits.discard,
    "catch-up": edits.catch_up,
    "publish": edits.publish,
    "probe": probing.probe,
    "say": trying.say,
    "restart": trying.restart,
    "versions": history.show,
    "restore": history.restore,
    "import": files.load,
    "export": files.export,
}

urlpatterns = [
    path("", page.show, name="editor"),
    *(path(f"{name}/", view, name=f"editor-{name}") for name, view in _VIEWS.items()),
]

from gatte.bot.reading import classifiers


def test_a_first_start_trains_nothing(untrainable):
    """When this fails, the examples or their spelling have changed: run `make trained`."""
    shelf = untrainable(classifiers.SHELF)
    assert shelf.current().wishes("quero abrir um chamado")[0].act == "ticket"
    assert len(list(shelf.shipped.iterdir())) == len(shelf.heads)

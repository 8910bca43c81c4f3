import pytest

from balcao.core.inference.voice import Heard, Segment, Unheard, heard


def segment(text, log_probability=-0.4, silence=0.1, compression=1.0):
    return Segment(f" {text}", log_probability, silence, compression)


@pytest.mark.parametrize(
    "invented",
    [
        segment("Legendas pela comunidade Amara.org"),
        segment("Obrigado por assistir!"),
        segment("[Música]"),
        segment("(risos)"),
        segment("..."),
        segment("Tchau.", log_probability=-1.1, silence=0.9),
    ],
    ids=lambda each: each.text,
)
def test_what_whisper_writes_for_noise_is_left_out(invented):
    assert heard([invented]) == Heard(unheard=Unheard.NO_SPEECH)
    assert heard([segment("O caixa travou."), invented]) == Heard("O caixa travou.")


@pytest.mark.parametrize("text", ["Obrigado.", "Sim", "5", "A música de espera não toca."])
def test_short_answers_and_talk_of_music_are_kept(text):
    assert heard([segment(text)]) == Heard(text)


def test_a_loop_or_a_guess_leaves_a_visible_gap():
    lost = [segment("o que é " * 40, compression=20), segment("Roma ropa", log_probability=-1.6)]
    assert heard(lost) == Heard(unheard=Unheard.NO_SPEECH)
    assert heard([segment("Bom dia."), *lost, segment("Até.")]) == Heard("Bom dia. […] Até.")

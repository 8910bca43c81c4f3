"""Writes reference.json from the models' own implementations.

Run it in an environment of its own, with torch and sentence-transformers.
"""

import json
from pathlib import Path

import numpy as np

FIGURES = Path(__file__).with_suffix(".json")
EMBEDDERS = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
)
RERANKERS = ("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "cross-encoder/ms-marco-MiniLM-L6-v2")
LISTENER = "openai/whisper-base"
QUESTION = "Como faço para trocar a minha senha?"
TEXTS = [
    "Para trocar a senha, abra o Perfil e clique em Segurança.",
    "esqueci a senha, n consigo entrar 😩",
    "O PLANO ANUAL CUSTA R$ 1.290,00",
    "  Entregamos em até\n três dias úteis.\t",
    "Passwords are changed on the profile page. ☃ 𒀀",
    "A nota fiscal é emitida assim que o pagamento é confirmado pelo banco. " * 40,
]
# Every eighth of a vector's values is kept.
STEP = 8


def sound():
    """Three seconds of a rising tone that pulses, at 16 kHz."""
    time = np.arange(48_000) / 16_000
    tone = np.sin(2 * np.pi * (120 + 90 * time) * time) * np.sin(2 * np.pi * 2 * time) ** 2
    noise = np.random.RandomState(0).normal(0, 0.02, len(time))
    return (0.4 * tone + noise).astype(np.float32)


def main():
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    def rounded(values):
        return np.round(np.asarray(values, dtype=float), 4).tolist()

    figures = {}
    for name in EMBEDDERS:
        vectors = SentenceTransformer(name).encode(TEXTS, normalize_embeddings=True)
        figures[name] = rounded(vectors[:, ::STEP])
    for name in RERANKERS:
        pairs = [(QUESTION, text) for text in TEXTS]
        model = CrossEncoder(name, max_length=256)
        figures[name] = rounded(model.predict(pairs, activation_fn=torch.nn.Identity()))

    model = WhisperForConditionalGeneration.from_pretrained(LISTENER)
    heard = WhisperProcessor.from_pretrained(LISTENER)(sound(), sampling_rate=16_000)
    start = torch.tensor([[model.config.decoder_start_token_id]])
    with torch.no_grad():
        output = model(torch.tensor(np.array(heard.input_features)), decoder_input_ids=start)
    languages = dict(sorted(model.generation_config.lang_to_id.items()))
    figures[LISTENER] = {
        "states": rounded(output.encoder_last_hidden_state[0, :150].mean(0)[::STEP]),
        "languages": rounded(output.logits[0, 0, list(languages.values())].log_softmax(0)),
    }
    lines = [f"{json.dumps(name)}: {json.dumps(values)}" for name, values in figures.items()]
    FIGURES.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()

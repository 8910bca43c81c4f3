"""Turning a model's published weights into CTranslate2's 8-bit form, with numpy alone."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from typing import Any, cast

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import Activation, EmbeddingsMerge
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from balcao.core.inference import causes, tokens
from balcao.core.inference.causes import Unusable
from balcao.core.inference.choices import WEIGHTS, Job
from balcao.core.inference.store import HEAD, Manifest
from balcao.core.inference.tokens import SENTENCEPIECE, TOKENIZER

CONFIG = "config.json"
POOLING = "1_Pooling/config.json"
MODULES = "modules.json"
SENTENCE_CONFIG = "sentence_bert_config.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
GENERATION = "generation_config.json"
PREPROCESSOR = "preprocessor_config.json"
# All that is read, but for the weights.
SMALL_FILES = (
    *(CONFIG, POOLING, MODULES, SENTENCE_CONFIG, GENERATION, PREPROCESSOR),
    *(SENTENCEPIECE, TOKENIZER, TOKENIZER_CONFIG),
)
MODEL_TYPES = {
    Job.EMBEDDING: ("bert", "xlm-roberta"),
    Job.RERANKING: ("bert", "xlm-roberta"),
    Job.SPEECH: ("whisper",),
}
REQUIRED = {
    Job.EMBEDDING: (POOLING, MODULES),
    Job.RERANKING: (),
    Job.SPEECH: (TOKENIZER, GENERATION, PREPROCESSOR),
}
# Of a question and a passage together. Time grows faster than length.
MAX_RERANKED_TOKENS = 256


def check(job: Job, source: Path) -> None:
    """Refuse what cannot be converted. It reads only the small files, which come first."""
    config = _read(source, CONFIG)
    _expect("model_type", config.get("model_type"), *MODEL_TYPES[job])
    for name in REQUIRED[job]:
        _read(source, name)
    if job is Job.SPEECH:
        _expect("is_multilingual", _read(source, GENERATION).get("is_multilingual"), True)
        return
    if not (source / SENTENCEPIECE).is_file():
        _read(source, TOKENIZER)
    tokens.load(source)
    _expect("hidden_act", config["hidden_act"], "gelu")
    _expect("position_embedding_type", config.get("position_embedding_type"), "absolute", None)
    if job is Job.EMBEDDING:
        _expect("pooling", _pooling(source), "mean", "cls")
        for module in _read(source, MODULES):
            _expect("module", module["type"].split(".")[-1], "Transformer", "Pooling", "Normalize")
    else:
        scorers = (["BertForSequenceClassification"], ["XLMRobertaForSequenceClassification"])
        _expect("architectures", config.get("architectures"), *scorers)
        _expect("number of labels", len(config.get("id2label", "01")), 1)


def convert(job: Job, source: Path, target: Path, tag: str) -> Manifest:
    """Fill an empty folder from one that passed `check`."""
    config, weights = _read(source, CONFIG), _Weights(source / WEIGHTS)
    if job is Job.SPEECH:
        _save(_whisper(source, config, weights), target)
        for name in (TOKENIZER, PREPROCESSOR):
            shutil.copyfile(source / name, target / name)
        return Manifest(tag=tag)

    spec = _encoder(config, weights)
    limit = len(spec.encoder.position_encodings.encodings)
    _save(spec, target)
    vocabulary = SENTENCEPIECE if (source / SENTENCEPIECE).is_file() else TOKENIZER
    shutil.copyfile(source / vocabulary, target / vocabulary)
    if job is Job.RERANKING:
        _save_head(config, weights, target)
        limit = min(limit, MAX_RERANKED_TOKENS)
    else:
        limit = min(limit, _longest_text(source) or limit)
    return Manifest(
        tag=tag,
        max_tokens=limit,
        pools_by_mean=job is Job.EMBEDDING and _pooling(source) == "mean",
        has_token_types=config["type_vocab_size"] > 1,
        vocabulary_digest=hashlib.sha256((target / vocabulary).read_bytes()).hexdigest(),
    )


class _Weights:
    """Tensors by name, without the prefix that a model with a head gives to its body."""

    def __init__(self, path: Path) -> None:
        # Its methods have no annotations.
        self._file = cast(Any, safe_open(path, "numpy"))
        names = self._file.keys()
        self._names = {
            name.removeprefix("bert.").removeprefix("roberta.").removeprefix("model."): name
            for name in names
        }

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        if name not in self:
            raise Unusable(causes.MISSING_FILE, name)
        stored = self._names[name]
        _expect("number type", self._file.get_slice(stored).get_dtype(), "F32", "F16")
        return np.asarray(self._file.get_tensor(stored), dtype=np.float32)

    def linear(self, spec: Any, *names: str) -> None:
        """Several layers with one input become one. Whisper's keys have no bias."""
        matrices = [self[f"{name}.weight"] for name in names]
        spec.weight = np.concatenate(matrices)
        spec.bias = np.concatenate(
            [
                self[f"{name}.bias"] if f"{name}.bias" in self else np.zeros(len(matrix), "float32")
                for name, matrix in zip(names, matrices, strict=True)
            ]
        )

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]


def _encoder(config: Any, weights: _Weights) -> Any:
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words, token_types = encoder.embeddings
    words.weight = weights["embeddings.word_embeddings.weight"]
    token_types.weight = weights["embeddings.token_type_embeddings.weight"]
    # RoBERTa counts positions from after its padding token's id.
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first:]
    weights.norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        inputs = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        weights.linear(attention.linear[0], *inputs)
        weights.linear(attention.linear[1], f"{at}.attention.output.dense")
        weights.norm(attention.layer_norm, f"{at}.attention.output.LayerNorm")
        weights.linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        weights.linear(layer.ffn.linear_1, f"{at}.output.dense")
        weights.norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm")
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is given ids, and a name for each would only take memory.
    spec.register_vocabulary([""] * len(words.weight))
    return spec


def _save_head(config: Any, weights: _Weights, target: Path) -> None:
    """The two layers that turn the first token's state into a score."""
    hidden, output = (
        ("pooler.dense", "classifier")
        if config["model_type"] == "bert"
        else ("classifier.dense", "classifier.out_proj")
    )
    np.savez(
        target / HEAD,
        hidden=weights[f"{hidden}.weight"],
        hidden_bias=weights[f"{hidden}.bias"],
        output=weights[f"{output}.weight"][0],
        output_bias=weights[f"{output}.bias"][0],
    )


def _whisper(source: Path, config: Any, weights: _Weights) -> Any:
    spec = specs.WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    # Two copies, as quantising changes each in place.
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        weights.norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.layers.{number}"
            _whisper_attention(layer.self_attention, weights, f"{at}.self_attn", "qkv")
            if side == "decoder":
                _whisper_attention(layer.attention, weights, f"{at}.encoder_attn", "q", "kv")
            weights.linear(layer.ffn.linear_0, f"{at}.fc1")
            weights.linear(layer.ffn.linear_1, f"{at}.fc2")
            weights.norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    generation = _read(source, GENERATION)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    ids = Tokenizer.from_file(str(source / TOKENIZER)).get_vocab()
    names = sorted(ids, key=ids.__getitem__)
    # Older tokenizers leave out the timestamps, one for each 20 ms, that end the vocabulary.
    stamps = [f"<|{step / 50:.2f}|>" for step in range(config["vocab_size"] - len(names))]
    spec.register_vocabulary(names + stamps)
    return spec


def _whisper_attention(spec: Any, weights: _Weights, at: str, *groups: str) -> None:
    for linear, group in zip(spec.linear[:-1], groups, strict=True):
        weights.linear(linear, *(f"{at}.{part}_proj" for part in group))
    weights.linear(spec.linear[-1], f"{at}.out_proj")
    weights.norm(spec.layer_norm, f"{at}_layer_norm")


def _save(spec: Any, target: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))


def _pooling(source: Path) -> object:
    """Newer models name the mode. Older ones have a flag for each, like pooling_mode_cls_token."""
    options = _read(source, POOLING)
    flags = [name for name, is_on in options.items() if name.startswith("pooling_mode_") and is_on]
    modes = [re.sub("^pooling_mode_|_tokens?$", "", flag) for flag in flags]
    return options.get("pooling_mode") or "+".join(modes)


def _longest_text(source: Path) -> int | None:
    """In tokens. Newer models leave it to their tokenizer."""
    for name, key in ((SENTENCE_CONFIG, "max_seq_length"), (TOKENIZER_CONFIG, "model_max_length")):
        if (source / name).is_file() and (limit := _read(source, name).get(key)):
            return int(limit)
    return None


def _read(source: Path, name: str) -> Any:
    if not (source / name).is_file():
        raise Unusable(causes.MISSING_FILE, name)
    return json.loads((source / name).read_bytes())


def _expect(what: str, found: object, *supported: object) -> None:
    if found not in supported:
        options = " / ".join(str(each) for each in supported if each is not None)
        raise Unusable(causes.UNSUPPORTED, f"{what} = {found} ≠ {options}")

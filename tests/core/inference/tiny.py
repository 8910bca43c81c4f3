"""Models with random weights, laid out as published ones are, and a hub that serves them."""

import hashlib
import json
import re
import string
import threading
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from tests.loopback import LoopbackServer

WIDTH = 16
POSITIONS = 64
TOKENS = ["[UNK]", "[CLS]", "[SEP]", *string.ascii_lowercase]
TOKENS += [f"##{letter}" for letter in string.ascii_lowercase]
COMMIT = "c0ffee" * 6 + "abcd"


def write_all(root):
    """The settings that name the three models."""
    return {
        "EMBEDDING_MODEL": str(embedder(root / "embedder")),
        "RERANKING_MODEL": str(reranker(root / "reranker")),
        "SPEECH_MODEL": str(whisper(root / "whisper")),
    }


def embedder(folder, seed=0):
    _bert(folder, "", {}, seed)
    edit(folder / "1_Pooling/config.json", pooling_mode_mean_tokens=True)
    modules = [
        {"type": f"sentence_transformers.models.{each}"} for each in ("Transformer", "Pooling")
    ]
    (folder / "modules.json").write_text(json.dumps(modules))
    return folder


def reranker(folder):
    _bert(folder, "bert.", {"bert.pooler.dense": (WIDTH, WIDTH), "classifier": (1, WIDTH)}, 0)
    edit(folder / "config.json", architectures=["BertForSequenceClassification"], id2label={0: "a"})
    return folder


def whisper(folder):
    """It converts, and is too small to run."""
    sizes = {
        f"{side}_{part}": 1
        for side in ("encoder", "decoder")
        for part in ("layers", "attention_heads")
    }
    edit(folder / "config.json", model_type="whisper", vocab_size=len(TOKENS), **sizes)
    edit(folder / "preprocessor_config.json")
    edit(
        folder / "generation_config.json",
        is_multilingual=True,
        lang_to_id={"<|pt|>": 1},
        suppress_tokens=[],
        begin_suppress_tokens=[],
    )
    shapes = {"decoder.embed_tokens": (len(TOKENS), WIDTH)}
    for side in ("encoder", "decoder"):
        at = f"{side}.layers.0"
        norms = [f"{side}.layer_norm", f"{at}.final_layer_norm"]
        squares = [f"{side}.embed_positions", f"{at}.fc1", f"{at}.fc2"]
        for attention in ("self_attn", "encoder_attn"):
            norms.append(f"{at}.{attention}_layer_norm")
            squares += [f"{at}.{attention}.{part}_proj" for part in ("q", "k", "v", "out")]
        shapes |= dict.fromkeys(norms, (WIDTH,)) | dict.fromkeys(squares, (WIDTH, WIDTH))
    _save(folder, shapes | {f"encoder.conv{number}": (WIDTH, WIDTH, 3) for number in (1, 2)}, 0)
    return folder


def edit(path, **values):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | values))


def _bert(folder, prefix, head, seed):
    edit(
        folder / "config.json",
        model_type="bert",
        hidden_act="gelu",
        layer_norm_eps=1e-12,
        num_hidden_layers=1,
        num_attention_heads=2,
        type_vocab_size=2,
    )
    squares = [f"attention.self.{part}" for part in ("query", "key", "value")]
    squares += ["attention.output.dense", "intermediate.dense", "output.dense"]
    shapes = {
        "embeddings.word_embeddings": (len(TOKENS), WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.position_embeddings": (POSITIONS, WIDTH),
        "embeddings.LayerNorm": (WIDTH,),
        "encoder.layer.0.attention.output.LayerNorm": (WIDTH,),
        "encoder.layer.0.output.LayerNorm": (WIDTH,),
        **{f"encoder.layer.0.{name}": (WIDTH, WIDTH) for name in squares},
    }
    _save(folder, {prefix + name: shape for name, shape in shapes.items()} | head, seed)


def _save(folder, shapes, seed):
    random, tensors = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = random.normal(len(shape) == 1, 0.2, shape).astype("float32")
        tensors[f"{name}.bias"] = random.normal(0, 0.01, shape[0]).astype("float32")
    save_file(tensors, folder / "model.safetensors")
    ids = {token: number for number, token in enumerate(TOKENS)}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "tokenizer.json"))


class Hub(LoopbackServer):
    """Serves each folder in `root` as the model `tiny/FOLDER`."""

    def __init__(self, root):
        super().__init__(_Handler)
        self.root, self.is_down, self.downloads = root, False, []
        # While it is clear, a download of weights waits.
        self.flowing = threading.Event()
        self.flowing.set()
        self.environment = {
            "HF_ENDPOINT": self.url,
            "HF_HOME": root / "home",
            "BALCAO_MODELS": "on",
            "BALCAO_MODELS_DIR": root / "models",
            **{
                f"BALCAO_{setting}": f"tiny/{folder.rpartition('/')[2]}"
                for setting, folder in write_all(root).items()
            },
        }

    def __exit__(self, *error):
        self.flowing.set()
        super().__exit__(*error)

    def handle_error(self, request, address):
        """Tests kill clients in the middle of a download."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, urlsplit(self.path).path
        if hub.is_down:
            return
        found = re.match(r"(/api/models)?/tiny/(\w+)/\w+/\w+/?(.*)", path)
        if not (found and (folder := hub.root / found[2]).is_dir()):
            self._answer(401, b"{}", {"X-Error-Code": "RepoNotFound"})
        elif found[1]:
            files = [{"rfilename": str(each.relative_to(folder))} for each in folder.rglob("*.*")]
            self._answer(
                200, json.dumps({"id": path, "sha": COMMIT, "siblings": files}).encode(), {}
            )
        else:
            if self.command == "GET" and found[3] == "model.safetensors":
                hub.downloads.append(found[2])
                hub.flowing.wait()
            body = (folder / found[3]).read_bytes()
            self._answer(
                200, body, {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha256(body).hexdigest()}
            )

    do_HEAD = do_GET

    def _answer(self, status, body, headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass

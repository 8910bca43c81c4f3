import shutil
from pathlib import Path

import pytest

from balcao.core.inference import choices, encoders, fetching, store
from balcao.core.inference.causes import Unusable
from balcao.core.inference.choices import Job
from balcao.core.inference.store import Mode, Status
from tests.core.inference import tiny


def prepare(warm_up=encoders.warm_up):
    said = []
    fetching.prepare_all(warm_up, said.append)
    return said


def refusal():
    with pytest.raises(Unusable) as refused:
        prepare()
    assert store.status().cause == str(refused.value)
    return str(refused.value)


def test_each_default_model_is_pinned_to_a_commit():
    assert [len(choices.chosen(job).revision) for job in Job] == [40, 40, 40]


def test_the_status_follows_the_work_and_speech_comes_last(originals):
    assert store.status() == Status(
        Mode.UNAVAILABLE, False, "The models have not been fetched. Run: balcao models"
    )
    seen = {}

    fetching.prepare_all(lambda: None, lambda line: seen.update({line: store.status()}))

    assert seen[f"Converting {originals / 'reranker'}"] == Status(Mode.FETCHING)
    assert seen[f"Converting {originals / 'whisper'}"] == Status(Mode.READY)
    assert store.status() == Status(Mode.READY, speech_ready=True)
    assert prepare() == []


def test_models_that_are_off_are_not_used_even_if_they_are_there(originals, settings):
    prepare()
    settings.USE_MODELS = False

    assert store.status() == Status(Mode.OFF)
    assert store.speech_folder() is encoders.tag() is None
    assert encoders.embed(["oi"]) is encoders.rerank("oi", ["olá"]) is None


def test_the_text_models_are_withheld_until_a_warm_up_has_finished(originals):
    def interrupted():
        assert store.text_folders()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prepare(interrupted)

    assert store.text_folders() is None
    assert prepare() == ["Training the local engines", f"Converting {originals / 'whisper'}"]
    assert store.text_folders()


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"half")])
def test_a_model_that_lost_a_file_or_part_of_one_is_prepared_again(originals, damage):
    prepare()
    damage(store.folder(Job.RERANKING) / "model.bin")

    assert store.status().mode is Mode.UNAVAILABLE
    assert prepare() == [f"Converting {originals / 'reranker'}", "Training the local engines"]
    assert store.status().mode is Mode.READY


def test_new_weights_in_a_local_folder_get_a_new_tag(originals):
    prepare()
    before = encoders.tag()
    tiny.embedder(originals / "embedder", seed=1)
    prepare()

    assert before.startswith("embedder@")
    assert encoders.tag() not in (before, None)


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("embedder/config.json", {"model_type": "mpnet"}, "model_type = mpnet"),
        ("embedder/config.json", {"hidden_act": "relu"}, "hidden_act = relu"),
        ("embedder/config.json", {"num_hidden_layers": 2}, "has no encoder.layer.1."),
        ("embedder/1_Pooling/config.json", {"pooling_mode_max_tokens": True}, "mean+max"),
        ("reranker/config.json", {"architectures": ["BertModel"]}, "BertModel"),
        ("reranker/config.json", {"id2label": {0: "no", 1: "yes"}}, "labels = 2"),
        ("embedder/model.safetensors", None, "has no model.safetensors"),
        ("reranker/tokenizer.json", None, "has no tokenizer.json"),
        ("reranker/tokenizer.json", b"{}", "could not be read"),
        ("embedder/model.safetensors", b"version https://git-lfs", "could not be read"),
        ("embedder/config.json", b"<html>", "could not be read"),
        ("embedder/config.json", b"[]", "could not be read"),
    ],
)
def test_an_unsuitable_model_is_refused_by_name_and_cause(originals, settings, file, change, cause):
    if change is None:
        (originals / file).unlink()
    elif isinstance(change, bytes):
        (originals / file).write_bytes(change)
    else:
        tiny.edit(originals / file, **change)

    message = refusal()

    assert message.startswith(str(originals / file.partition("/")[0]))
    assert cause in message
    assert (store.status().mode, store.status().speech_ready) == (Mode.UNAVAILABLE, True)
    assert not (settings.MODELS_DIR / fetching.UNFINISHED).exists()


@pytest.mark.parametrize(
    ("pooling", "file", "key", "by_mean"),
    [
        ('{"pooling_mode": "mean"}', "tokenizer_config.json", "model_max_length", True),
        ('{"pooling_mode_cls_token": true}', "sentence_bert_config.json", "max_seq_length", False),
    ],
)
def test_newer_and_older_ways_to_describe_a_model_are_read(originals, pooling, file, key, by_mean):
    (originals / "embedder/1_Pooling/config.json").write_text(pooling)
    tiny.edit(originals / "embedder" / file, **{key: 9})
    prepare()

    manifest = store.Manifest.read(store.folder(Job.EMBEDDING))
    assert (manifest.pools_by_mean, manifest.max_tokens) == (by_mean, 9)


def test_a_missing_speech_model_leaves_the_text_models_working(originals):
    shutil.rmtree(originals / "whisper")

    assert "is neither a folder nor" in refusal()
    assert store.status().description.startswith("Reading by meaning, but not hearing voice notes.")
    assert encoders.embed(["oi"]).shape == (1, tiny.WIDTH)


def test_a_folder_that_cannot_be_made_is_named(originals, settings):
    (originals / "file").touch()
    settings.MODELS_DIR = originals / "file" / "models"

    with pytest.raises(Unusable, match=r"cannot be written.*file/models"):
        prepare()
    assert "cannot be written" in store.status().cause

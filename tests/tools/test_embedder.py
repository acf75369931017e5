import json
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from handrail.tools.embedder import Embedder, default_embedder, vectors
from handrail.tools.embedder import files as embedder_files
from handrail.tools.errors import SetupError
from langchain_core.embeddings import DeterministicFakeEmbedding
from safetensors.numpy import save_file

from tests.support.loopback import Loopback


@pytest.fixture
def small_model(tmp_path, monkeypatch):
    """A one-layer BERT with random weights and the real tokenizer, and an empty cache."""
    tokenizer = embedder_files.converted_model(None) / embedder_files.TOKENIZER
    monkeypatch.setattr(embedder_files, "cache_folder", lambda: tmp_path / "cache")
    folder, layer = tmp_path / "model", "encoder.layer.0"
    folder.mkdir()
    heights = {"word": 250_037, "position": 128, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (height, 8) for name, height in heights.items()}
    for name in ("query", "key", "value"):
        shapes |= {f"{layer}.attention.self.{name}.weight": (8, 8), f"{layer}.attention.self.{name}.bias": 8}
    for name in ("attention.output", "intermediate", "output"):
        shapes |= {f"{layer}.{name}.dense.weight": (8, 8), f"{layer}.{name}.dense.bias": 8}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": 8, f"{name}.LayerNorm.bias": 8}
    rng = np.random.default_rng(0)
    weights = {name: rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    config = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / tokenizer.name).write_bytes(tokenizer.read_bytes())
    return folder


def test_cosines_match_the_model_in_full_precision():
    texts = ["resend my prescription", "처방전 다시 보내줘", "예약 취소해줘", "cancel my appointment"]
    rows = vectors(default_embedder(), texts)
    # From a float32 forward pass over the published weights and tokenizer.json.
    assert rows[0] @ rows[1:].T == pytest.approx([0.412, 0.242, 0.479], abs=0.03)
    assert rows[1] @ rows[2] == pytest.approx(0.901, abs=0.03)


def test_a_vector_is_the_same_alone_and_in_a_batch():
    texts = ["a red car", "a blue car", "우유 두 개 담아줘", "a much longer sentence about something else"]
    embedder = default_embedder()
    alone = [embedder.embed_query(text) for text in texts]
    np.testing.assert_allclose(embedder.embed_documents(texts), alone, atol=1e-5)


@pytest.mark.parametrize(
    "text", ["", "\ud83d", "\0", "word " * 100_000], ids=["empty", "half", "nul", "long"]
)
def test_any_text_gives_a_unit_vector(text):
    assert np.linalg.norm(vectors(default_embedder(), [text])) == pytest.approx(1, abs=1e-5)


def test_changing_a_result_does_not_change_the_next():
    vectors(default_embedder(), ["hello"])[:] = 0
    assert vectors(default_embedder(), ["hello"]).any()


def test_other_embedders_give_unit_float32_rows():
    rows = vectors(DeterministicFakeEmbedding(size=16), ["a", "b"])
    assert rows.dtype == np.float32
    assert np.linalg.norm(rows, axis=1) == pytest.approx([1, 1])


def test_a_converted_model_loads_without_the_network(monkeypatch):
    expected = default_embedder().embed_query("hello")
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(embedder_files, "_download", None)
    assert Embedder().embed_query("hello") == expected


def test_the_setting_names_a_local_model(small_model, monkeypatch):
    monkeypatch.setenv("HANDRAIL_EMBEDDER", str(small_model))
    assert len(default_embedder().embed_query("hello")) == 8


def test_starting_together_after_an_interrupted_conversion_leaves_one_whole_model(small_model, tmp_path):
    models = tmp_path / "cache" / "embedders"
    (models / f"{Embedder(small_model).name}.draft" / "half").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: Embedder(small_model).embed_query("hello"), range(2))
    assert first == second
    assert [path.name for path in models.iterdir() if path.is_dir()] == [Embedder(small_model).name]


def test_a_folder_without_the_weights_says_what_is_missing(small_model):
    (small_model / "model.safetensors").unlink()
    with pytest.raises(SetupError, match=r"lacks model\.safetensors"):
        Embedder(small_model).embed_query("hello")


def test_damaged_weights_are_reported(small_model):
    (small_model / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(SetupError, match="damaged"):
        Embedder(small_model).embed_query("hello")


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    from huggingface_hub import constants

    with Loopback(lambda request: (403, b"", {})) as hub:
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", hub.url + "/{repo_id}/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(embedder_files, "cache_folder", lambda: tmp_path / "cache")
        with pytest.raises(SetupError, match="set HANDRAIL_EMBEDDER"):
            Embedder().embed_query("hello")

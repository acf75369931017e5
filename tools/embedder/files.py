"""Fetches the embedder's weights and converts them for CTranslate2, once per machine."""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from ..errors import SetupError

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TOKENIZER = "sentencepiece.bpe.model"
FILES = ("config.json", "model.safetensors", TOKENIZER)
_FORMAT = "int8-1"  # Change it whenever conversion would write something else.


def cache_folder() -> Path:
    """Where things that can be computed again are kept. Every HANDRAIL_HOME shares it."""
    return user_cache_path("handrail", appauthor=False)


def model_name(source: Path | None) -> str:
    """A name for the weights, which changes when the files in a local folder do."""
    if source is None:
        return f"{MODEL.rpartition('/')[2]}-{_FORMAT}"
    if missing := [name for name in FILES if not (source / name).is_file()]:
        raise SetupError(
            f"The embedder's folder {source} lacks {', '.join(missing)}. "
            f"Copy them from https://huggingface.co/{MODEL}, or unset HANDRAIL_EMBEDDER to download them."
        )
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in ((source / name).stat() for name in FILES)]
    return f"local-{hashlib.sha256(f'{source.resolve()}{stamps}'.encode()).hexdigest()[:16]}-{_FORMAT}"


def converted_model(source: Path | None) -> Path:
    """The folder of the converted model. Once it exists, nothing touches the network."""
    target = cache_folder() / "embedders" / model_name(source)
    if target.is_dir():
        return target
    from filelock import FileLock

    draft = target.with_name(f"{target.name}.draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                source = source or _download()
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                _convert(source, draft)
                draft.rename(target)
    except OSError as error:
        raise SetupError(
            f"Could not prepare the embedder in {target.parent}: {error}. "
            "Make that folder writable, with 130 MB free, or point XDG_CACHE_HOME at one that is."
        ) from error
    return target


def _download() -> Path:
    from huggingface_hub import hf_hub_download

    print(f"Fetching the embedder {MODEL} (480 MB). This happens once.", file=sys.stderr)
    try:
        paths = [hf_hub_download(MODEL, name) for name in FILES]
    except Exception as error:  # The hub raises its own errors, its HTTP client's and the system's.
        raise SetupError(
            f"Could not download the embedder {MODEL} ({type(error).__name__}). Check that this machine "
            f"reaches huggingface.co and try again, or put the model's {', '.join(FILES)} in a folder "
            "and set HANDRAIL_EMBEDDER to it."
        ) from error
    return Path(paths[0]).parent


def _convert(source: Path, target: Path) -> None:
    from safetensors import SafetensorError, safe_open

    try:
        config = json.loads((source / "config.json").read_bytes())
        with safe_open(source / "model.safetensors", "numpy") as weights:
            model = _bert(config, weights)
    except (SafetensorError, KeyError, ValueError) as error:
        raise SetupError(
            f"The files in {source} are damaged or are not those of {MODEL} ({error}). Fetch them again."
        ) from error
    model.save(str(target))
    # The encoder is given ids. Loading a quarter of a million names for them would only cost time and memory.
    (target / "vocabulary.json").write_text('["<unk>"]')
    shutil.copyfile(source / TOKENIZER, target / TOKENIZER)


def _bert(config: dict[str, Any], weights: Any) -> Any:
    """Map BERT's tensors onto CTranslate2's encoder. Its own converter would need PyTorch."""
    from ctranslate2 import specs

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights.get_tensor(f"{name}.LayerNorm.{end}") for end in ("weight", "bias"))

    def linear(spec: Any, *names: str) -> None:
        spec.weight, spec.weight_scale = _int8(weights, *names)
        spec.bias = np.concatenate([weights.get_tensor(f"{name}.bias") for name in names])

    encoder: Any = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    words = encoder.embeddings[0]
    words.weight, words.weight_scale = _int8(weights, "embeddings.word_embeddings")
    # Every token is of the first type, so that type's vector is folded into the positions.
    encoder.position_encodings.encodings = (
        weights.get_tensor("embeddings.position_embeddings.weight")
        + weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        linear(attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    model: Any = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([""] * len(words.weight))
    model.validate()
    return model


def _int8(weights: Any, *names: str) -> tuple[np.ndarray, np.ndarray]:
    """Stack matrices and quantise each row, a block at a time: the word table alone is 380 MB in floats."""
    rows, scales, step = [], [], 4096
    for name in names:
        matrix = weights.get_slice(f"{name}.weight")
        height = matrix.get_shape()[0]
        for start in range(0, height, step):
            block = matrix[start : min(start + step, height)].astype(np.float32)
            peak = np.abs(block).max(axis=1)
            scales.append(127 / np.where(peak > 0, peak, 127))
            rows.append(np.rint(block * scales[-1][:, None]).astype(np.int8))
    return np.concatenate(rows), np.concatenate(scales)

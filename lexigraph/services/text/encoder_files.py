"""Downloads a sentence encoder and converts it for CTranslate2, once, without PyTorch."""

import json
import logging
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from safetensors import SafetensorError

from lexigraph import progress
from lexigraph.errors import UnavailableError

_CHECKSUMS = ".checksums"

log = logging.getLogger(__name__)


class Model(NamedTuple):
    """A BERT of 384 dimensions on the Hugging Face hub."""

    name: str
    revision: str
    tokenizer: str  # its file
    megabytes: int
    layers: int | None = None  # keep only the first ones, whose states are closer to single words


MULTILINGUAL = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "sentencepiece.bpe.model",
    480,
)
ENGLISH = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "tokenizer.json",
    90,
)


def model_folder(cache: Path, model: Model = MULTILINGUAL) -> Path:
    depth = f"-{model.layers}-layers" if model.layers else ""
    return cache / "models" / f"{model.name.split('/')[1]}-{model.revision[:8]}{depth}"


def converted_model(cache: Path, model: Model = MULTILINGUAL) -> Path:
    """The folder of the converted model. While it is whole, nothing is asked of the network."""
    folder = model_folder(cache, model)
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):
                _prepare(model, folder)
    return folder


def _is_whole(folder: Path) -> bool:
    """Damaged weights would load, and give wrong vectors. With no checksums, loading decides."""
    listing = folder / _CHECKSUMS
    return listing.read_bytes() == _checksums(folder) if listing.exists() else folder.is_dir()


def _checksums(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.glob("[!.]*")):
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
        lines.append(f"{checksum:08x} {path.name}\n")
    return "".join(lines).encode()


def _prepare(model: Model, folder: Path) -> None:
    log.info("Fetching the sentence encoder %s (%d MB, once)", model.name, model.megabytes)
    config, tokenizer, weights = (
        _download(model, name) for name in ("config.json", model.tokenizer, "model.safetensors")
    )
    unfinished = folder.with_suffix(".partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    with progress.step("Converting the sentence encoder"):
        try:
            described = json.loads(config.read_bytes())
            described["num_hidden_layers"] = model.layers or described["num_hidden_layers"]
            _convert(described, weights, unfinished)
        except (SafetensorError, ValueError) as error:
            raise UnavailableError(
                f"{weights.parents[2]} holds a damaged download: delete it, and start again"
            ) from error
        shutil.copyfile(tokenizer, unfinished / model.tokenizer)
    (unfinished / _CHECKSUMS).write_bytes(_checksums(unfinished))
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def _download(model: Model, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model.name, name, revision=model.revision))
    except Exception as error:  # the hub lets through the errors of its several transports
        raise UnavailableError(
            f"the sentence encoder {model.name} could not be downloaded ({type(error).__name__}); "
            "check the connection, or use the method `lexical`, which needs no model"
        ) from error


def _convert(config: Mapping[str, Any], weights: Path, folder: Path) -> None:
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    _fill(encoder, load_file(weights))
    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.config.unk_token = "3"
    model.register_vocabulary([str(n) for n in range(config["vocab_size"])])  # we pass ids
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))


def _fill(encoder: Any, tensors: Mapping[str, Any]) -> None:
    """Copy BERT's weights to their places in a CTranslate2 encoder."""

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    words, positions, token_types = (
        tensors[f"embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = words
    encoder.position_encodings.encodings = positions + token_types[0]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        fused = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(layer.self_attention.linear[0], *fused)
        linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")

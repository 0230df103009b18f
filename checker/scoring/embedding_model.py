"""A sentence embedding model in ONNX form, from the Hugging Face hub or a folder."""

import os
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checker.errors import CheckError

MODEL_SETTING = "WHICHRUN_EMBEDDING_MODEL"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# The length that all-MiniLM-L6-v2 is published for. Contexts are far shorter.
MAX_TOKENS = 256
# Vectors are whole multiples of this, so a dot product is exact in any order of summing.
DIMENSION_STEP = 2.0**-20
CACHED_TEXTS = 20_000


@dataclass(frozen=True, slots=True)
class ModelFiles:
    network: Path
    tokenizer: Path


def find_model() -> ModelFiles:
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise CheckError(
            "The embedding scorer needs the `embed` extra. In a checkout, install it with "
            '`.venv/bin/pip install -e ".[embed]"`.'
        )
    name = os.environ.get(MODEL_SETTING) or DEFAULT_MODEL
    folder = Path(name).expanduser()
    return _in_folder(folder) if folder.is_dir() else _from_hub(name)


def _in_folder(folder: Path) -> ModelFiles:
    networks = [
        path for path in (folder / "onnx/model.onnx", folder / "model.onnx") if path.is_file()
    ]
    if not networks or not (folder / "tokenizer.json").is_file():
        raise CheckError(
            f"{folder} needs tokenizer.json, and model.onnx or onnx/model.onnx. "
            f"Point {MODEL_SETTING} to a folder that has them."
        )
    return ModelFiles(networks[0], folder / "tokenizer.json")


@cache
def _from_hub(name: str) -> ModelFiles:
    from huggingface_hub import hf_hub_download

    try:
        files = [hf_hub_download(name, file) for file in ("onnx/model.onnx", "tokenizer.json")]
    except Exception as error:  # The hub's HTTP client, and so its errors, differ by version.
        cause = str(error).partition("\n")[0]
        raise CheckError(
            f"The embedding model {name!r} is no folder here and could not be downloaded "
            f"({cause}). Check the network, or set {MODEL_SETTING} to a folder that holds it."
        ) from error
    return ModelFiles(*map(Path, files))


class Model:
    def __init__(self, files: ModelFiles) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        # Large submissions already have one process to a core.
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
            self._session = onnxruntime.InferenceSession(
                str(files.network), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors have no common base.
            raise CheckError(
                f"The embedding model at {files.network} cannot be loaded ({error}). "
                "Download it again."
            ) from error
        self._truncation = Truncation(MAX_TOKENS)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.embed = lru_cache(CACHED_TEXTS)(self._embed)

    def _embed(self, text: str) -> NDArray[np.int32]:
        """The unit mean of the token vectors, in steps of `DIMENSION_STEP`.

        One text at a time: in a padded batch, its vector would depend on its neighbours.
        """
        valid = text.encode(errors="replace").decode()
        encoded = self._tokenizer.encode(valid, padding=None, truncation=self._truncation)
        rows = {
            "input_ids": encoded.ids,
            "attention_mask": encoded.attention_mask,
            "token_type_ids": encoded.type_ids,
        }
        feed = {name: np.array([rows[name]], np.int64) for name in self._inputs}
        vector = self._session.run(None, feed)[0][0].mean(axis=0, dtype=np.float64)
        steps: NDArray[np.int32] = np.rint(vector / np.linalg.norm(vector) / DIMENSION_STEP)
        return steps.astype(np.int32)


@cache
def load_model(files: ModelFiles) -> Model:
    return Model(files)

"""Fetches a model from the hub on first use and keeps it, quantised, in the user's cache."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from verification.errors import JudgeUnavailable
from verification.judges.protocol import Progress

FORMAT = 2  # of a built folder; raise it when the graph changes
_DOWNLOADING = "Downloading the local model"


@dataclass(frozen=True, slots=True)
class HubModel:
    repository: str
    revision: str
    weights: str = "model.safetensors"

    @property
    def files(self) -> tuple[str, ...]:
        return ("config.json", "tokenizer.json", self.weights)

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    @property
    def folder(self) -> Path:
        """Where it is kept once it is built."""
        cache = Path(os.environ.get("DESK_MODEL_CACHE") or user_cache_path("verification-desk"))
        return cache / f"{self.name}-{self.revision[:8]}-{FORMAT}"


def built_folder(model: HubModel, progress: Progress) -> Path:
    folder, cache = model.folder, model.folder.parent
    if folder.exists():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                stock = _stock_folder(model, progress)
                progress("Preparing the local model", 0, 1)
                _build(model, stock, folder)
    except OSError as error:
        raise JudgeUnavailable(f"The local model could not be stored in {cache}: {error}") from error
    return folder


def _stock_folder(model: HubModel, progress: Progress) -> Path:
    if own := os.environ.get("DESK_MODEL_DIR"):
        folder = Path(own, model.name)
        if missing := [name for name in model.files if not (folder / name).is_file()]:
            raise JudgeUnavailable(f"DESK_MODEL_DIR is set, but {folder} lacks {', '.join(missing)}.")
        return folder

    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import tqdm

    class Bar(tqdm):
        """The hub's own bar on standard error, and the same figures for whoever waits on a page."""

        received = 0

        def update(self, n: Any = 1) -> Any:
            self.received += n
            progress(_DOWNLOADING, self.received >> 20, int(self.total or 0) >> 20)
            return super().update(n)

    try:
        paths = [
            hf_hub_download(model.repository, f, revision=model.revision, tqdm_class=Bar) for f in model.files
        ]
    except Exception as error:  # The hub's client raises its own errors, its transport's and the disk's.
        raise JudgeUnavailable(
            f"The local model {model.repository} could not be downloaded ({error}). Check the connection "
            "and the free disk space, or point DESK_MODEL_DIR at a copy.",
            worth_retrying=True,
        ) from error
    return Path(paths[0]).parent


def _build(model: HubModel, stock: Path, folder: Path) -> None:
    # Renamed when whole, so that an interrupted build is never loaded.
    partial = folder.with_name(folder.name + ".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(stock / name, partial / name)
    if model.weights.endswith(".onnx"):
        shutil.copyfile(stock / model.weights, partial / "graph.onnx")
    else:
        _quantise(stock / model.weights, partial)
    partial.rename(folder)


def _quantise(weights: Path, folder: Path) -> None:
    import numpy as np
    import onnx
    from safetensors import SafetensorError, safe_open

    from verification.judges.local.graph import build_graph

    config = json.loads((folder / "config.json").read_bytes())
    try:
        with safe_open(weights, "np") as tensors:
            np.save(
                folder / "embeddings.npy", tensors.get_tensor("deberta.embeddings.word_embeddings.weight")
            )
            graph = build_graph(config, lambda name: tensors.get_tensor(name).astype(np.float32))
    except SafetensorError as error:
        raise JudgeUnavailable(f"{weights} is damaged ({error}). Replace it.") from error
    onnx.save(graph, folder / "graph.onnx", save_as_external_data=True, location="weights.bin")

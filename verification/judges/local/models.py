"""The two models the local judge reads with, loaded once in a process."""

from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.meanings import MeaningModel
from verification.judges.local.store import HubModel, built_folder
from verification.judges.protocol import Progress

ENTAILMENT = HubModel(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
)
MEANINGS = HubModel("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", "onnx/model.onnx")


@dataclass(frozen=True, slots=True)
class Models:
    entailment: EntailmentModel
    meanings: MeaningModel


_loaded: dict[Path, Models] = {}
_loading = Lock()


def are_installed() -> bool:
    return ENTAILMENT.folder.exists() and MEANINGS.folder.exists()


def load_models(progress: Progress) -> Models:
    entailment, meanings = (built_folder(model, progress) for model in (ENTAILMENT, MEANINGS))
    with _loading:
        if entailment not in _loaded:
            _loaded[entailment] = Models(EntailmentModel(entailment), MeaningModel(meanings))
        return _loaded[entailment]

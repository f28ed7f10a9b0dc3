"""Put all of a method's fitted models into models/METHOD.model."""

from pathlib import Path

from loop_weaver.models.model_file import load_models, published, save_models


def bundle(*, models: list[Path], method: str, outdir: Path) -> None:
    """
    Args:
        models: The method's files from `step train` and `step refine`.
    """
    fitted = [published(model) for model in load_models(models)]
    save_models(fitted, outdir / "models" / f"{method}.model")

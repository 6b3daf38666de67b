"""The local judge: an entailment model on the CPU. No text leaves the machine."""

from verification.judges.local.judge import LocalJudge

__all__ = ["LocalJudge"]

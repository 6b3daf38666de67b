"""Claude as judge and as rewriter, through the anthropic SDK."""

from verification.judges.claude.judge import ClaudeJudge
from verification.judges.claude.prices import estimate_cost
from verification.judges.claude.rewriter import ClaudeRewriter

__all__ = ["ClaudeJudge", "ClaudeRewriter", "estimate_cost"]

"""The cloud model: any OpenAI-compatible endpoint, as a reader and as an adviser on plans."""

from agentos_planner.cloud.endpoint import Log
from agentos_planner.cloud.model import Cloud

__all__ = ["Cloud", "Log"]

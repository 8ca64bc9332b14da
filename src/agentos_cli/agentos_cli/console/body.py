"""The base of every JSON request."""

from pydantic import ConfigDict

from agentos_core.files import Schema


class Body(Schema):
    # FastAPI needs the model whole when a route is declared.
    model_config = ConfigDict(defer_build=False)

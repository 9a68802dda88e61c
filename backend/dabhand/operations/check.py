"""What the doctor says of one part."""

from typing import Literal

from pydantic import BaseModel


class Check(BaseModel):
    name: str
    state: Literal["ok", "warning", "failed"]
    message: str

"""The ad or post that a customer tapped to start writing."""

from pydantic import BaseModel, ConfigDict

KEY = "ad"


class Ad(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str = ""
    title: str = ""
    text: str = ""
    # Empty, or an http(s) address.
    url: str = ""
    # Meta's `ctwa_clid`, by which a sale is credited to the click.
    click_id: str = ""

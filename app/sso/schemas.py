from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.accounts.schemas import Password, PasswordProof, WayIn
from app.schemas import Body

Outcome = Literal["register", "sign_in", "link", "confirm"]
_State = Annotated[str, Field(max_length=200, description="As the provider sent it back.")]


class SignOnStatus(BaseModel):
    offered: bool = Field(description="Whether this site has single sign-on.")
    provider: str = Field(description="What the operator calls it. It may be empty.")
    linked: bool = Field(default=False, description="Whether the caller can sign in by it.")
    confirmed: bool = Field(default=False, description="Whether they did so on this device, in the last ten minutes.")
    has_password: bool = False
    may_add_password: bool = Field(default=False, description="Not where the provider decides who enters.")


class NewSignOn(PasswordProof):
    link: bool = Field(False, description="Link the calling account, which must give its password.")
    ask_again: bool = Field(False, description="Have the provider ask who is there, even if it knows.")


class BegunSignOn(BaseModel):
    url: str = Field(description="Send the browser there.")


class ProviderReply(Body):
    state: _State
    code: str = Field("", max_length=8000)
    error: str = Field("", max_length=200)


class SignOnPreview(BaseModel):
    outcome: Outcome = Field(
        description="What finishing will do: make an account, of the calling guest if there is one; sign in to "
        "another; link the caller's; or confirm that the caller is who they were."
    )


class FinishSignOn(WayIn):
    state: _State


class FirstPassword(Body):
    new_password: Password

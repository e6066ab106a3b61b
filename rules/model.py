"""The base of all stored state."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, SerializeAsAny

from rules.message import _


class Model(BaseModel):
    """Frozen and strict about its fields. Errors never print a value."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True
    )

    def evolve(self, **changes: Any) -> Self:
        """A validated copy; `model_copy` would swallow a misspelt field."""
        evolved: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return evolved

    def __eq__(self, other: object) -> bool:
        # A model is its fields. Pydantic's own test also looks for extras, at twice the cost.
        return type(other) is type(self) and self.__dict__ == other.__dict__


class Variant(Model):
    """One of a family of types, such as sheets, that loads as itself by its `kind`.

    A subclass declares `kind: Literal["game.thing"] = "game.thing"`.
    """

    kinds: ClassVar[dict[str, type["Variant"]]] = {}

    kind: str = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        kind = cls.model_fields["kind"].default
        if kind and Variant.kinds.setdefault(kind, cls) is not cls:
            raise TypeError(f"{cls.__name__} needs a kind of its own, not {kind!r}")


def _load_variant(value: object) -> object:
    if not isinstance(value, dict):
        return value
    variant = Variant.kinds.get(str(value.get("kind")))
    if variant is None:
        raise ValueError(_("unknown kind"))
    return variant.model_validate(value)


V = TypeVar("V", bound=Variant)
AnyKind = Annotated[SerializeAsAny[V], BeforeValidator(_load_variant)]
"""A field that holds any subclass of a variant, and keeps all of its fields when saved."""

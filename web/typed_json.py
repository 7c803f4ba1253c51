"""A JSON column that holds a typed value: `TypedJSONField[tuple[Weapon, ...]](default=list)`."""

import json
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec
from django.db import models

T = TypeVar("T")

# Only Django's type stubs let a field take types in brackets.
if TYPE_CHECKING:
    _JSONField = models.JSONField[T, T]
else:

    class _JSONField(models.JSONField, Generic[T]): ...


class _Encoder(json.JSONEncoder):
    def default(self, o: Any) -> Any:
        return msgspec.to_builtins(o)


def plain(value: Any) -> Any:
    """The value as the dicts, lists and scalars that its JSON holds."""
    return json.loads(json.dumps(value, cls=_Encoder))


class TypedJSONField(_JSONField[T]):
    """Reads as the type in its brackets, which may be any that msgspec knows.

    Its `default` is plain JSON, and migrations see an ordinary `JSONField`, so they import no type.
    With `remember`, rows that store the same text share one value, which must be immutable.
    """

    shape: ClassVar[Any]

    def __class_getitem__(cls, shape: Any) -> type:
        return type(cls.__name__, (cls,), {"shape": shape})

    def __init__(self, *args: Any, remember: bool = False, **kwargs: Any) -> None:
        kwargs["encoder"] = _Encoder
        super().__init__(*args, **kwargs)
        self.remember = remember

    @cached_property
    def _decode(self) -> Any:
        decode = msgspec.json.Decoder(self.shape).decode
        return lru_cache(maxsize=256)(decode) if self.remember else decode

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else self._decode(value)

    def to_python(self, value: Any) -> Any:
        return None if value is None else msgspec.convert(value, self.shape)

    def value_to_string(self, obj: models.Model) -> Any:
        return plain(self.value_from_object(obj))

    def get_default(self) -> Any:
        return self.to_python(super().get_default())

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        del kwargs["encoder"]
        return name, "django.db.models.JSONField", args, kwargs

    def clone(self) -> Any:
        _, _, args, kwargs = self.deconstruct()
        return models.JSONField(*args, **kwargs)

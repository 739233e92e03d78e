"""Saving learnt state as JSON and plain arrays in a zip. Nothing in it can run code when read.

A state may hold numbers, strings, lists, tuples, sets, dictionaries, NumPy arrays, dataclasses
and named tuples. JSON forgets most of those types, so `restore` rebuilds them from annotations.
"""

import io
import json
from dataclasses import fields, is_dataclass
from typing import Any, get_type_hints

import numpy as np
from pydantic import ConfigDict, TypeAdapter

_ARRAY, _PAIRS = "$array", "$pairs"


def state_of(component: object) -> dict[str, Any]:
    return {name: value for name, value in vars(component).items() if name.endswith("_")}


def restore(component: object, state: dict[str, Any]) -> None:
    hints = get_type_hints(type(component))
    for name, value in state.items():
        if name.endswith("_") and not name.startswith("_"):
            setattr(component, name, typed(hints.get(name, Any), value))


def typed(annotation: Any, value: Any) -> Any:
    # Pydantic takes a configuration for a tuple, but not for a dataclass.
    config = ConfigDict(arbitrary_types_allowed=True)
    return TypeAdapter(tuple[annotation], config=config).validate_python((value,))[0]


def dumps(state: Any) -> bytes:
    arrays: list[Any] = []

    def plain(value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list | tuple):
            return [*map(plain, value)]
        if isinstance(value, dict):
            if all(isinstance(key, str) and key[:1] != "$" for key in value):
                return {key: plain(item) for key, item in value.items()}
            return {_PAIRS: plain([*value.items()])}
        if isinstance(value, np.ndarray):
            arrays.append(value)
            return {_ARRAY: len(arrays) - 1}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, set | frozenset):
            return plain(sorted(value))
        if is_dataclass(value):
            return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
        raise TypeError(f"A {type(value).__name__} cannot be saved as a component's state.")

    text = json.dumps(plain(state), separators=(",", ":")).encode()
    stored = io.BytesIO()
    np.savez(stored, *arrays, allow_pickle=False, state=np.frombuffer(text, np.uint8))
    return stored.getvalue()


def loads(stored: bytes) -> Any:
    arrays = np.load(io.BytesIO(stored), allow_pickle=False)

    def revive(value: dict[str, Any]) -> Any:
        if _ARRAY in value:
            return arrays[f"arr_{value[_ARRAY]}"]
        if _PAIRS in value:
            return {_hashable(key): item for key, item in value[_PAIRS]}
        return value

    return json.loads(arrays["state"].tobytes(), object_hook=revive)


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key

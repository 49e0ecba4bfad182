"""Terms laid over the training inputs: the function from any inputs to Phi."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core import checks
from ..core.checks import Array
from . import dates
from .inputs import Column, Columns, Layout, split
from .scales import Ruler
from .terms import Custom, Periodic, Term, Terms, refuse_too_many

_ROWS = 8192  # at a time, so that the work takes little memory beside Phi


@dataclass(frozen=True, eq=False)
class Inputs:
    """The columns that a model reads, and what kind of table they came in."""

    layout: Layout
    columns: Columns
    table: type | None  # a DataFrame's class, to make one for a custom term

    @classmethod
    def of(cls, x: Any, basis: Terms | None) -> "Inputs":
        """Read the columns of `x` that `basis` uses; all of them if it is None."""
        layout, _ = split("x", x)
        used = {key for term in basis.parts for key in _keys(term, layout)} if basis else None
        wanted = [key for key in layout.keys if used is None or key in used]
        return cls(layout, layout.read("x", x, wanted), type(x) if hasattr(x, "columns") else None)

    @classmethod
    def plain(cls, x: Any) -> "Inputs":
        """One input whose numbers need no checking."""
        return cls(Layout((0,), False, False), {0: Column(np.asarray(x, float), "x")}, None)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).values)

    def __getitem__(self, rows: Any) -> "Inputs":
        return replace(self, columns={key: each[rows] for key, each in self.columns.items()})

    def like(self, name: str, x: Any) -> "Inputs":
        """The same columns, read from new inputs."""
        new = self.layout.read(name, x, list(self.columns))
        for key, old in self.columns.items():
            if old.zone and new[key].zone:  # the same instants, in the zone that was fitted
                new[key] = replace(new[key], zone=old.zone)
        return replace(self, columns=new)

    def chunks(self) -> Iterator[tuple[slice, "Inputs"]]:
        """Some rows at a time."""
        for start in range(0, len(self), _ROWS):
            rows = slice(start, start + _ROWS)
            yield rows, self[rows] if len(self) > _ROWS else self


@dataclass(frozen=True, eq=False)
class _Block:
    """Adjacent columns of Phi. A custom term's are less `middle`, over `reach`."""

    term: Term
    keys: tuple[Hashable, ...]
    size: int
    middle: Any = 0
    reach: Any = 1


@dataclass(frozen=True, eq=False)
class Design:
    """It keeps what it measured, so new inputs are never scaled by their own range."""

    basis: Terms
    rulers: dict[Hashable, Ruler]
    blocks: tuple[_Block, ...]

    @classmethod
    def of(cls, basis: Terms, inputs: Inputs) -> "Design":
        """Lay `basis` over the range of `inputs`."""
        blocks = []
        for term in basis.parts:
            keys = _keys(term, inputs.layout)
            if isinstance(term, Custom):
                blocks.append(_measure(term, keys, inputs))
                continue
            blocks += [_Block(term, (key,), term.size) for key in keys]
            for column in (inputs.columns[key] for key in keys):
                if isinstance(term, Periodic) and term.dated != column.dated:
                    raise ValueError(_wrong_period(term, column.place))
        refuse_too_many(1 + sum(block.size for block in blocks))
        rulers = {key: Ruler.of(column) for key, column in inputs.columns.items()}
        return cls(basis, rulers, tuple(blocks))

    @property
    def size(self) -> int:
        """M, the number of weights."""
        return 1 + sum(block.size for block in self.blocks)

    def __call__(self, inputs: Inputs) -> Array:
        Phi = np.ones((len(inputs), self.size))
        for rows, some in inputs.chunks():
            u, at = {key: self.rulers[key](column) for key, column in some.columns.items()}, 1
            for block in self.blocks:
                term, key = block.term, block.keys[0]
                if isinstance(term, Custom):
                    values = (
                        _call(term, block.keys, some, rows, block.size) - block.middle
                    ) / block.reach
                else:
                    values = term.columns(u[key], self.rulers[key])
                Phi[rows, at : at + block.size] = values
                at += block.size
        return Phi


def _keys(term: Term, layout: Layout) -> tuple[Hashable, ...]:
    return layout.keys if term.on is None else (layout.find(term.on),)


def _wrong_period(term: Periodic, place: str) -> str:
    if term.dated:
        return (
            f"{place} holds numbers but period is {term.period!r}; give a number in its units, "
            "or name the column of dates with on="
        )
    return f'{place} holds dates, so the period needs a unit; write, say, "{term.length:g} days"'


def _measure(term: Custom, keys: tuple[Hashable, ...], inputs: Inputs) -> _Block:
    ends: list[Array] = []
    for rows, some in inputs.chunks():
        values = _call(term, keys, some, rows, len(ends[0]) if ends else 0)
        ends += [values.min(axis=0), values.max(axis=0)]
    low, high = np.min(ends, axis=0), np.max(ends, axis=0)
    varies = high - low > 4 * np.spacing(np.maximum(-low, high))  # rounding is not blown up
    reach = np.where(varies, (high - low) / 2, np.where(high != 0, np.abs(high), 1))
    return _Block(term, keys, len(low), (low + high) / 2, reach)


def _call(
    term: Custom, keys: tuple[Hashable, ...], inputs: Inputs, rows: slice, size: int = 0
) -> Array:
    columns = {
        key: dates.on_the_clock(each.values, each.zone) if each.zone else each.values.copy()
        for key, each in inputs.columns.items()
        if key in keys
    }
    if len(keys) == 1:
        given = columns[keys[0]]
    elif inputs.layout.named:
        given = (inputs.table or dict)(columns)
    else:
        given = np.column_stack(list(columns.values()))
    with np.errstate(all="ignore"):  # the error below says more than the warning would
        values = np.asarray(term.function(given))
    if values.ndim not in (1, 2) or len(values) != len(inputs) or values.size == 0:
        raise ValueError(
            f"{term!r} gave shape {values.shape} for {len(inputs)} inputs; make it give one row "
            "for each, as np.column_stack does"
        )
    values = values.reshape(len(inputs), -1)
    refuse_too_many(1 + values.shape[1])
    if size and values.shape[1] != size:
        raise ValueError(
            f"{term!r} gave {size} columns for some inputs and {values.shape[1]} for others; make "
            "it give the same ones always, for instance by listing the categories"
        )
    if values.dtype.kind == "f" and (bad := ~np.isfinite(values).all(axis=1)).any():
        raise ValueError(
            f"{term!r} is missing or infinite at row {rows.start + bad.argmax()} of the inputs; "
            "drop that row, or change the function"
        )
    return checks.real(repr(term), values)

"""`tl.make_block_ptr`, which Triton has removed and much code still uses, as tiles of plain pointers.

It serves the interpreter and the compiler alike.
"""

from typing import Any

import triton.language as tl


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, tl.constexpr) else value


def _listed(values: Any) -> list[Any]:
    values = _plain(values)
    return [_plain(each) for each in values] if isinstance(values, tuple | list | tl.tuple) else [values]


class _BlockPointerType(tl.core.base_type):  # type: ignore[misc]
    def __init__(self, parts: Any, block: tuple[int, ...]) -> None:
        self.parts, self.block = parts, block
        self.element_ty = parts.types[0].element_ty

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _BlockPointerType) and (self.parts, self.block) == (other.parts, other.block)

    def mangle(self) -> str:
        return f"B{self.parts.mangle()}{'x'.join(map(str, self.block))}"

    def _flatten_ir_types(self, builder: Any, out: list[Any]) -> None:
        self.parts._flatten_ir_types(builder, out)

    def _unflatten_ir(self, handles: list[Any], cursor: int) -> tuple["BlockPointer", int]:
        parts, cursor = self.parts._unflatten_ir(handles, cursor)
        return BlockPointer(parts, self.block), cursor


class BlockPointer(tl.core.base_value):  # type: ignore[misc]
    """`parts` are the base, then the shape, the strides and the offsets."""

    def __init__(self, parts: Any, block: tuple[int, ...]) -> None:
        self.parts, self.block = tl.tuple(list(parts)), block
        self.type = self.dtype = _BlockPointerType(self.parts.type, block)

    def _set_name(self, builder: Any, name: str) -> None:
        """Names serve only Triton's own listings."""

    def _flatten_ir(self, handles: list[Any]) -> None:
        self.parts._flatten_ir(handles)

    @tl.core.builtin  # type: ignore[untyped-decorator]
    def advance(self, offsets: Any, _semantic: Any = None) -> "BlockPointer":
        parts, rank = list(self.parts), len(self.block)
        steps = [_semantic.cast(_semantic.to_tensor(step), tl.int32) for step in _listed(offsets)]
        moved = [_semantic.add(start, step, False) for start, step in zip(parts[-rank:], steps, strict=True)]
        return BlockPointer([*parts[:-rank], *moved], self.block)

    def spread(self, checked: Any, semantic: Any) -> tuple[Any, Any]:
        """Its pointers, and the mask that keeps the `checked` axes within the shape."""
        (pointers, *rest), rank, mask = list(self.parts), len(self.block), None
        for axis, size in enumerate(self.block):
            limit, stride, start = (semantic.to_tensor(each) for each in rest[axis::rank])
            index = semantic.add(start, semantic.arange(0, size), False)
            for other in range(rank):
                index = index if other == axis else semantic.expand_dims(index, other)
            pointers = semantic.add(
                pointers, semantic.mul(semantic.cast(index, tl.int64), stride, False), False
            )
            if axis in _listed(checked):
                inside = semantic.and_(semantic.greater_equal(index, 0), semantic.less_than(index, limit))
                mask = inside if mask is None else semantic.and_(mask, inside)
        return pointers, mask


def restore_block_pointers() -> None:
    load, store = tl.load, tl.store

    def make_block_ptr(
        base: Any, shape: Any, strides: Any, offsets: Any, block_shape: Any, order: Any, _semantic: Any = None
    ) -> BlockPointer:
        lengths = [tl.constexpr(n) if isinstance(n, int) else n for n in (*_listed(shape), *_listed(strides))]
        starts = [_semantic.cast(_semantic.to_tensor(each), tl.int32) for each in _listed(offsets)]
        return BlockPointer([base, *lengths, *starts], tuple(_listed(block_shape)))

    def advance(base: BlockPointer, offsets: Any, _semantic: Any = None) -> Any:
        return base.advance(offsets, _semantic=_semantic)

    def block_load(
        pointer: Any,
        mask: Any = None,
        other: Any = None,
        boundary_check: Any = (),
        padding_option: Any = "",
        _semantic: Any = None,
        **hints: Any,
    ) -> Any:
        if isinstance(pointer, BlockPointer):
            pointer, mask = pointer.spread(boundary_check, _semantic)
            other = None if mask is None else float("nan") if _plain(padding_option) == "nan" else 0
        return load(pointer, mask, other, _semantic=_semantic, **hints)

    def block_store(
        pointer: Any,
        value: Any,
        mask: Any = None,
        boundary_check: Any = (),
        _semantic: Any = None,
        **hints: Any,
    ) -> Any:
        if isinstance(pointer, BlockPointer):
            pointer, mask = pointer.spread(boundary_check, _semantic)
        return store(pointer, value, mask, _semantic=_semantic, **hints)

    for name, function in {
        "make_block_ptr": make_block_ptr,
        "advance": advance,
        "load": block_load,
        "store": block_store,
    }.items():
        setattr(tl, name, tl.core.builtin(function))

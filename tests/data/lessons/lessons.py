"""Kernels that are awkward to draw."""

import triton
import triton.language as tl


@triton.jit
def unmasked_add(x, y, out, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    first = tl.load(x + offsets)
    second = tl.load(y + offsets)
    tl.store(out + offsets, first + second)


@triton.jit
def standardise_rows(
    input_pointer,  # A comment with a bracket (
    output_pointer,
    row_means_pointer,
    input_row_stride,
    number_of_columns,
    epsilon,
    COLUMNS_AT_ONCE: tl.constexpr,
):
    """Three passes over each row."""
    row_index = tl.program_id(0)
    input_pointer += row_index * input_row_stride
    output_pointer += row_index * input_row_stride
    partial_sums = tl.zeros([COLUMNS_AT_ONCE], dtype=tl.float32)
    for first_column in range(0, number_of_columns, COLUMNS_AT_ONCE):
        column_offsets = first_column + tl.arange(0, COLUMNS_AT_ONCE)
        partial_sums += tl.load(
            input_pointer + column_offsets,
            mask=column_offsets < number_of_columns,
            other=0.0,
            eviction_policy="evict_last",
        ).to(tl.float32)
    mean = tl.sum(partial_sums, axis=0) / number_of_columns
    partial_squares = tl.zeros([COLUMNS_AT_ONCE], dtype=tl.float32)
    for first_column in range(0, number_of_columns, COLUMNS_AT_ONCE):
        column_offsets = first_column + tl.arange(0, COLUMNS_AT_ONCE)
        inside = column_offsets < number_of_columns
        centred = tl.where(inside, tl.load(input_pointer + column_offsets, mask=inside) - mean, 0.0)
        partial_squares += centred * centred
    scale = 1 / tl.sqrt(tl.sum(partial_squares, axis=0) / number_of_columns + epsilon)
    if row_index % 2 == 0:
        tl.store(row_means_pointer + row_index, mean)
    else:
        tl.store(row_means_pointer + row_index, -mean)
    for first_column in range(0, number_of_columns, COLUMNS_AT_ONCE):
        column_offsets = first_column + tl.arange(0, COLUMNS_AT_ONCE)
        inside = column_offsets < number_of_columns
        values = tl.load(input_pointer + column_offsets, mask=inside)
        tl.store(output_pointer + column_offsets, (values - mean) * scale, mask=inside)

import pytest

from gpumodel.sums import sum_fault, sum_faults_in


@pytest.mark.parametrize(
    ("terms", "right", "wrong"),
    [
        (["80 GiB", "÷ 3.35 TB/s"], "25.6 ms", "23.9 ms"),
        (["80 GB", "÷ 3.35 TB/s"], "23.9 ms", "25.6 ms"),
        (["80 GB", "÷ 116 MB"], "690×", "706×"),
        (["8,192", "× 8,192", "× 2 B"], "128 MiB", "128 MB"),
        (["32", "× 2 × 2 B"], "128 B", "129 B"),
        (["32 Gbit/s", "× 128/130", "÷ 8"], "3.94 GB/s", "4.4 GB/s"),
        (["16,896", "× 2", "× 1.98 GHz"], "66.9 TFLOP/s", "60 TFLOP/s"),
        (["67,684", "÷ 256"], "265, rounded up", "265"),
        (["1", "+ 2", "× 3"], "9", "7"),
        (["4 billion", "× 4", "÷ 1 Hz"], "510 years", "610 years"),
    ],
)
def test_a_column_is_checked_from_its_printed_terms(terms, right, wrong):
    assert sum_fault(terms, right) is None
    assert wrong in sum_fault(terms, wrong)


@pytest.mark.parametrize("terms", [["n", "× 2"], ["3", "4"], ["3"], ["3", "÷ 0"], ["3 GB", "+ 4"]])
def test_what_cannot_be_checked_is_no_fault(terms):
    assert sum_fault(terms, "99") is None


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("So 80 GB ÷ 3.35 TB/s = 25.6 ms.", 1),
        ("So 80 GiB ÷ 3.35 TB/s = 25.6 ms.", 0),
        ("1,060 ÷ (9 × 132)\n= 89%", 0),
        ("1,060 ÷ (9 × 132)\n= 79%", 1),
        ("1 + 2 × 3 = 7, and 56 cores × 32 = 1,800 lanes", 0),
        ("2 × 2 = 5 and 3 × 3 = 10", 2),
        ("n × 4 + 2 = 10", 0),
        ("12 ÷ √4 + 1 = 7", 0),
        ("2 × 6 = 3 × n", 0),
        ("-2 × 3 + 1 = -5", 0),
        ("67,684 ÷ 256 = 265, rounded up", 0),
    ],
)
def test_sums_are_found_in_a_text(text, faults):
    assert len(sum_faults_in(text)) == faults

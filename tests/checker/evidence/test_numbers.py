import pytest
from hypothesis import given, strategies as st

from checker.evidence.text.numbers import scan


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("loss=0.41 acc:85.3% n 7", [0.41, 85.3, 7]),
        ("delta -0.42, +0.5, (-3)", [-0.42, 0.5, -3]),
        ("lr 1e-3 2.5E+04 -1.25e-10 3e4", [1e-3, 2.5e4, -1.25e-10, 3e4]),
        ("p = .03, r=-.75", [0.03, -0.75]),
        ("Evaluating...0.853", [0.853]),
        ("The score was 0.85.", [0.85]),
        ("0.85-0.91 0.85--0.91 85%-91%", [0.85, 0.91, 0.85, 0.91, 85, 91]),
        ("params: 1,234,567 cost 1,234.5 gain -2,000.25", [1234567, 1234.5, -2000.25]),
        ("sizes [100,200,300] 1,2,3 12,345,0.5", [100, 200, 300, 1, 2, 3, 12, 345, 0.5]),
        ("3.5ms 30s 12it/s 2.5x", [3.5, 30, 12, 2.5]),
        ("GPT-3.5 llama-3.1-8b claude-3-7-sonnet resnet50 run_2 v1.5 pass@10 lr_0.01", []),
        ("torch 2.1.0 at 127.0.0.1", []),
        ("commit 7e123456789a 3f2c1ab 224x224 20250511_055229", []),
        ("2025-05-10 17:03:56,366 2025-05-10T17:03:56.123Z 10/05/2025 [00:01<00:03]", []),
        ("epoch 1:85.3", [1, 85.3]),
        ("17:03:56,0.853", [0.853]),
        ("5/10", [5, 10]),
        ("1e999 nan inf " + "9" * 400, []),
        ("0.1234567890123456789 123456789012", [0.1234567890123456789, 123456789012]),
        ("", []),
    ],
)
def test_numbers_in_text(text, expected):
    assert scan(text.encode()).values.tolist() == expected


spelled = st.builds(
    format,
    st.floats(-1e30, 1e30) | st.floats(-2, 2),
    st.sampled_from(["", ".0f", ".1f", ".4f", ".8f", ".12f", ".2e", ".6g", ".15E"]),
)


@given(st.lists(spelled, max_size=30), st.sampled_from([" ", ", ", "\n", " x=", "|", ";"]))
def test_each_value_and_span_is_what_float_reads(texts, separator):
    data = separator.join(texts).encode()
    found = scan(data)
    assert found.values.tolist() == list(map(float, texts))
    spans = zip(found.starts, found.ends, strict=True)
    assert [data[start:end].decode() for start, end in spans] == texts


def test_a_long_line_is_scanned_in_slices_without_cutting_a_number(monkeypatch):
    monkeypatch.setattr("checker.evidence.text.numbers._SLICE_BYTES", 64)
    numbers = [n / 7 - 5 for n in range(100)]
    for separator in (", ", ","):
        assert scan(separator.join(map(str, numbers)).encode()).values.tolist() == numbers

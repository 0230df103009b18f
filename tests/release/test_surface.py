from tests.release.surface import current_surface, recorded_surface


def test_nothing_that_was_released_has_gone():
    assert sorted(recorded_surface() - current_surface()) == []


def test_everything_public_is_on_record():
    assert sorted(current_surface() - recorded_surface()) == [], "see tests/release/surface.py"

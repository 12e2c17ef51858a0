import pytest

from labgames import InputError
from labgames.designs.parameters import MAX_TEXT, Text

ANYTHING = Text("A drawing", str)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  a b ", "a b"), ("a\n", "a"), ("\n  a\r\n\tb  \n\n", "a\nb\n"), ("a\n\nb", "a\n\nb\n")],
)
def test_indentation_and_blank_ends_are_dropped(typed, kept):
    assert ANYTHING.clean(typed) == ANYTHING.clean(kept) == kept


@pytest.mark.parametrize("value", [5, None, ["a"], b"a"])
def test_only_text_is_text(value):
    with pytest.raises(InputError, match=r"pegs: .* is not text"):
        ANYTHING.check("pegs", value)


def test_text_has_a_greatest_length():
    assert len(ANYTHING.clean("a" * MAX_TEXT)) == MAX_TEXT
    with pytest.raises(InputError, match="10,001 characters"):
        ANYTHING.check("pegs", "a" * (MAX_TEXT + 1))


def test_the_reader_sees_the_tidy_text_and_its_complaint_is_passed_on():
    def refuse(text):
        raise ValueError(f"cannot read {text}.")

    with pytest.raises(InputError, match=r"^pegs: cannot read xyz\.$"):
        Text("A drawing", refuse).check("pegs", "  xyz\n")

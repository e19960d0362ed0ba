"""The gate that holds scores above their floors."""

import pytest
from gate import floors_under, shortfalls

FLOORS = {"web": {"order": 0.9, "tables": 0.5}}


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"web": {"order": 0.9, "tables": 0.7}}, []),
        ({"web": {"order": 0.899, "tables": 0.7}}, ["web: order is 0.899, below its floor of 0.9"]),
        ({"web": {"order": 0.9, "tables": 0}}, ["web: tables is 0, below its floor of 0.5"]),
        ({"web": {"order": 0.9, "tables": 0.5, "outline": 1}}, ["web: outline has no floor"]),
        ({}, ["web: order was not measured", "web: tables was not measured"]),
    ],
)
def test_shortfalls(scores, expected):
    assert list(shortfalls(scores, FLOORS)) == expected


def test_the_margin_is_a_share_of_the_full_score():
    assert floors_under({"order": 0.97, "tables": 0.002}, 1) == {"order": 0.965, "tables": 0}
    assert floors_under({"table_tests": 80.1}, 100) == {"table_tests": 79.6}

from itertools import combinations

import numpy as np
import pytest

from dipstats.reports.palette import POWER_COLOURS, power_colours

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colour, sight):
    srgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    x, y, z = np.cbrt(TO_XYZ @ np.clip(np.dot(sight, linear), 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHT)
def test_the_powers_can_be_told_apart(sight):
    seen = {power: cielab(colour, SIGHT[sight]) for power, colour in POWER_COLOURS.items()}
    for one, other in combinations(seen, 2):
        assert np.linalg.norm(seen[one] - seen[other]) > 20, (one, other)


def test_a_variant_keeps_the_colours_of_the_great_powers_in_it():
    powers = ["China", "Russia", "Japan", *(f"Tribe {letter}" for letter in "ABCDEFGHIJKL")]
    colours = power_colours(powers)
    assert colours["Russia"] == POWER_COLOURS["Russia"]
    assert len(set(colours.values())) == 15
    assert colours == power_colours(reversed(powers))


def test_every_power_of_a_huge_variant_has_a_colour():
    assert len(power_colours(f"Power {number}" for number in range(34))) == 34

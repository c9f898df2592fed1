"""Stand-ins for NumPy's types, which the tests do not install."""


class Index:
    """An integer that is no `int`."""

    def __init__(self, value):
        self._value = value

    def __index__(self):
        return self._value


class Numpy:
    """Every scalar and array of NumPy's gives Python's own with `tolist`."""

    def __init__(self, value):
        self._value = value

    def tolist(self):
        return self._value


class Text(str):
    """As `numpy.str_`, a subclass that msgspec does not encode."""

    def __repr__(self):
        return f"Text({super().__repr__()})"


def nested(wrap, depth=100_000):
    value = None
    for _ in range(depth):
        value = wrap(value)
    return value

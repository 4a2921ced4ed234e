class Animal:
    """Moves."""


class Bird(Animal):
    """Flies."""


class Swimmer(Animal):
    """Swims."""


class Duck(Bird, Swimmer):
    """Does both."""

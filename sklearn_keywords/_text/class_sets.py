"""Sets of word classes, as integers with one bit for each."""


def class_set(*word_classes: int) -> int:
    return sum(1 << word_class for word_class in word_classes)

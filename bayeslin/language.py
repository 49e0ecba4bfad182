"""Choosing the language of figures, controls and replies."""

from . import locale


def set_language(language: str) -> None:
    """Show figures, controls, tasks and the summary of a model in this language from now on.

    Python names, the keys of a readout and exceptions stay English. A language that needs a font
    brings its own, and puts it first in matplotlib's ``font.family``, so that your own plots can
    use its letters too. That font has no bold or italic. A matplotlib style may remove it, so
    choose the style first.

    Parameters
    ----------
    language : {"en", "zh"}
        English, or Simplified Chinese.

    Returns
    -------
    None

    Examples
    --------
    The noise precision is one over the noise variance (PRML eq. 3.8).

    >>> import bayeslin as bl
    >>> from bayeslin import exercise
    >>> bl.set_language("zh")
    >>> exercise.check(1 / 0.5**2, 4, "")
    正确。
    >>> bl.set_language("en")
    """
    from . import fonts  # matplotlib loads slowly, and `import bayeslin` does not need it

    locale.choose(language)
    fonts.follow_language()

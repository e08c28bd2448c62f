"""The one exception that the product raises for input it cannot use."""


class InputError(ValueError):
    """Bad input. The message names the file or value and the cause, and is fit to show to the user."""

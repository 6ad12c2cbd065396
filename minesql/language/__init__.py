"""From text to a `Statement`."""

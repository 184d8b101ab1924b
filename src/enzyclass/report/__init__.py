"""The HTML page that accompanies a prediction table."""

"""The command line: arguments, progress and the one error boundary."""

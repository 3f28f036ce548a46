"""What every layer stands on: the compiled core, what crosses to it, and checks on arguments."""

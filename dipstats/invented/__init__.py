"""An invented hobby, for the demonstration site, tests and benchmarks."""

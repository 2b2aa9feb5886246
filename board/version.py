"""The release's number. An arena's results file identifies the built-in bots by it."""

VERSION = "0.2.0"

"""The backend that runs rules as ordinary Python: for a person playing, and for a debugger."""

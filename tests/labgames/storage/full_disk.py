import resource
from contextlib import contextmanager


@contextmanager
def room_for(size):
    """As on a full disk, a write beyond `size` bytes of any file fails part of the way."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

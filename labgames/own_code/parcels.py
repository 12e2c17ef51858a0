"""A designer's code, packed for another process that we started or that the designer gave us."""

import pickle
import sys
import threading
import types

from labgames.own_code.references import is_installed

_OURS = ("balance", "labgames", "labgames_launcher", "__main__", "__mp_main__")
_registry = threading.Lock()


def packed(value: object) -> bytes | None:
    """With the text of their own modules, which a worker may lack or have in an older version.

    None if the code reads something that cannot leave this process, such as an open file.
    """
    import cloudpickle  # here, so that a game opens without it

    with _registry:
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = list(sys.modules.items())
        own = {one for name, one in modules if _is_own(name, one) and name not in registered}
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(value))
        except (TypeError, AttributeError, RecursionError, pickle.PicklingError):
            return None
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)


def _is_own(name: str, module: object) -> bool:
    if not isinstance(module, types.ModuleType) or name.partition(".")[0] in _OURS:
        return False
    file = vars(module).get("__file__")
    return module.__name__ == name and bool(file) and not is_installed(file)

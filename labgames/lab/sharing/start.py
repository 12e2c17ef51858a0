"""The first Python that a page runs, before labgames can be imported.

Importing straight from the archives is far quicker than unpacking them. But compiled extensions
must be real files, so each is taken out when it is first imported.
"""

import importlib.util
import sys
import sysconfig
import zipfile
from importlib.machinery import ModuleSpec

libraries, package, site = globals()["archives"]  # from page/loading.js


class Extensions:
    def __init__(self) -> None:
        self._archive = zipfile.ZipFile(libraries)
        self._suffix = sysconfig.get_config_var("EXT_SUFFIX")

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        try:
            path = self._archive.extract(name.replace(".", "/") + self._suffix, "/extensions")
        except KeyError:
            return None
        return importlib.util.spec_from_file_location(name, path)


zipfile.ZipFile(site).extractall("/site")
sys.path += [libraries, package]
sys.meta_path.append(Extensions())

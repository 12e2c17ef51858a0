"""The Jupyter server's settings that suit games."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each frame at once. Left alone, TCP holds small messages back and bunches them."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def show_whole_file_names() -> None:
    """By default, the file browser's column of dates cuts off the notebooks' names."""
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "config")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))


def without_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab's question about news would lie over the first game's buttons."""
    news = "@jupyterlab/apputils-extension:announcements"
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), news]}

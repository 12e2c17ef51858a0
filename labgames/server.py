"""A Jupyter server setting that lets games run at the screen's full rate."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each frame at once. Left alone, TCP holds small messages back and bunches them."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

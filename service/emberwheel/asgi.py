"""The service, to mount in a host's own application. These names are public."""

from emberwheel.settings import BadSetting, Settings
from emberwheel.web.app import create_app

__all__ = ["BadSetting", "Settings", "create_app"]

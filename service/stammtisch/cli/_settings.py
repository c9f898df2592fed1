"""How the commands that use the store find their settings, and the store."""

import logging
from dataclasses import replace

from stammtisch import logs
from stammtisch.games.service import Service
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.settings import CannotStart, Settings, likely_misspellings


def read_settings() -> Settings:
    settings = Settings.from_environment()
    logs.configure(settings.log_level)
    for warning in likely_misspellings():
        logging.getLogger("stammtisch.cli").warning(warning)
    return settings


def service_on_running_store() -> Service:
    settings = read_settings()
    if settings.redis_url is None:
        private = PrivateRedis(settings.data_dir)
        if not private.socket.exists():
            raise CannotStart(f"Set REDIS_URL, or start `stammtisch serve` on the data folder {private.data_dir}.")
        settings = replace(settings, redis_url=private.url)
    return Service(settings)

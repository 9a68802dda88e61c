"""Print the API's OpenAPI description, from which `npm run types` makes the page's types."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from dabhand.app import App
from dabhand.server import create_api
from dabhand.settings import Settings
from dabhand.storage.home import Home

if __name__ == "__main__":
    # Building the app migrates its database, which must not be the developer's own.
    os.environ.pop("DABHAND_DATABASE_URL", None)
    with TemporaryDirectory() as folder:
        app = App(Settings(home=Path(folder)), Home(Path(folder)))
        print(json.dumps(create_api(app).openapi()))

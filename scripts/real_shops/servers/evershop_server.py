"""Installing and running EverShop, on a new PostgreSQL each time, and stocking it through its REST API."""

import contextlib
import time
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx

from support.postgres import create_database, free_port, serve_postgres
from support.waiting import wait_until

from ..installing import SetupError, once, program, run
from ..serving import SERVERS, listening
from ..shop import MEMBER, PASSWORD

ON_SALE = {
    "status": 1,
    "visibility": 1,
    "qty": 10_000,
    "manage_stock": 1,
    "stock_availability": 1,
    "group_id": 1,
    "weight": 1,
}
_ADMIN = "admin@example.com"
_NEEDS_NODE = "EverShop needs Node.js 20, from https://nodejs.org/."


@contextlib.contextmanager
def serving_evershop(folder: Path) -> Iterator[tuple[str, str]]:
    """Give its address and its database's."""
    once(folder, "packages", lambda: _install(folder))
    with contextlib.contextmanager(serve_postgres)() as postgres:
        database, port = create_database(postgres), free_port()
        url, env = f"http://127.0.0.1:{port}", _settings(database, port)
        evershop = [program("node", _NEEDS_NODE), "node_modules/.bin/evershop"]
        once(folder, "build", lambda: run(*evershop, "build", cwd=folder, env=env))
        with listening([*evershop, "start"], port, folder, env):
            admin = ("--name=Admin", f"--email={_ADMIN}", f"--password={PASSWORD}")
            run(*evershop, "user:create", *admin, cwd=folder, env=env)
            with administering(url) as client:
                _stock(client)
            # Another of its processes gives a new product its address.
            product = f"{url}/ceramic-mug"
            wait_until(lambda: httpx.get(product, trust_env=False, timeout=60).is_success, product)
            yield url, database


def _install(folder: Path) -> None:
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    options = ("--no-audit", "--no-fund", "--ignore-scripts")
    # It uses concat-stream without requiring it.
    packages = ("@evershop/evershop@2.2.1", "concat-stream")
    run(program("npm", _NEEDS_NODE), "install", *options, *packages, cwd=folder)


def _settings(database: str, port: int) -> Mapping[str, str]:
    address = urlsplit(database)
    return {
        "NODE_ENV": "production",
        "NODE_OPTIONS": f"--import={(SERVERS / 'loopback.mjs').as_uri()}",
        "NODE_CONFIG": f'{{"shop": {{"homeUrl": "http://127.0.0.1:{port}"}}}}',
        "PORT": str(port),
        "DB_HOST": "127.0.0.1",
        "DB_PORT": str(address.port),
        "DB_NAME": address.path[1:],
        "DB_USER": "postgres",
        "DB_SSLMODE": "disable",
        "JWT_ADMIN_SECRET": "a secret that is for tests only, and long enough",
        "JWT_ADMIN_REFRESH_SECRET": "another secret for tests only, and long enough",
    }


def posted(client: httpx.Client, path: str, **fields: object) -> Any:
    """It limits the requests a minute, and says how long to wait."""
    while (response := client.post(path, json=fields)).status_code == httpx.codes.TOO_MANY_REQUESTS:
        time.sleep(float(response.headers["retry-after"]))
    if not response.is_success:
        raise SetupError(f"EverShop refused {path}: {response.text[:500]}")
    return response.json()["data"]


@contextlib.contextmanager
def administering(url: str) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=120) as client:
        token = posted(client, "/user/tokens", email=_ADMIN, password=PASSWORD)["accessToken"]
        client.headers["authorization"] = f"Bearer {token}"
        yield client


def _stock(client: httpx.Client) -> None:
    post = partial(posted, client)
    post("/settings", codPaymentStatus=1)
    zone = post("/shippingZones", name="United States", countries=["US"])
    method = post("/shippingProviders/core/methods", name="Standard delivery", is_enabled=True)
    post("/shippingProviders/core/rates", method_id=method["uuid"], zone_id=zone["uuid"], cost=5)
    box = post("/packages", name="Small box", length=10, width=10, height=10)
    mug = {"name": "Ceramic mug", "url_key": "ceramic-mug", "sku": "mug", "price": 8.5}
    post("/products", **mug, **ON_SALE, package_id=box["package_id"])
    post("/customers", email=MEMBER, password=PASSWORD, full_name="Test Member")

"""One file a shop: how it is installed, how a buyer goes through it, and its order table."""

from ..shop import Shop
from .cartridge import Cartridge
from .evershop import EverShop
from .oscar import Oscar
from .pretix import Pretix
from .shuup import Shuup

SHOPS: dict[str, type[Shop]] = {
    "oscar": Oscar,
    "pretix": Pretix,
    "evershop": EverShop,
    "cartridge": Cartridge,
    "shuup": Shuup,
}

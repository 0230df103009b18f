from .caveat import Caveat as Caveat
from .search import find_caveats as find_caveats

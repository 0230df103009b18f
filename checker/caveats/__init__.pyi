from .caveat import Caveat as Caveat
from .configuration import configured as configured
from .search import find_caveats as find_caveats

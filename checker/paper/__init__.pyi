from .claims import Claim as Claim, Paper as Paper
from .discovery.collections import collection_warning as collection_warning
from .document import Block as Block, Cell as Cell, Mark as Mark
from .formats.pdf.pictures import table_picture as table_picture
from .readers import read_paper as read_paper
from .roles.model import find_roles as find_roles

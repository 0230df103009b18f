from .checksums import is_intact as is_intact
from .excerpts import Excerpts as Excerpts, number_text as number_text
from .index import LAYOUT as LAYOUT, Index as Index, IndexedFile as IndexedFile
from .index_writer import build_index as build_index
from .notes import find_notes as find_notes
from .search import (
    find_entries as find_entries,
    find_position as find_position,
    parse_query as parse_query,
)
from .shown_entries import (
    EntryChooser as EntryChooser,
    claim_digits as claim_digits,
    other_matches as other_matches,
)
from .viewer import read_page as read_page
from .words import natural_order as natural_order

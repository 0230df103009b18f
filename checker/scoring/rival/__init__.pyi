from .prose.naming import Naming as Naming
from .prose.sentences import wordings as wordings
from .readings import Reading as Reading
from .scorer import RivalScorer as RivalScorer, collector_for as collector_for
from .spreads import mean_of as mean_of
from .tables.sheets import (
    COLUMN as COLUMN,
    ROW as ROW,
    SIDES as SIDES,
    Sheet as Sheet,
    Spot as Spot,
    grids as grids,
)
from .vocabulary import Grades as Grades, Mention as Mention, Vocabulary as Vocabulary

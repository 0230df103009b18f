from .aggregates import (
    Summary as Summary,
    interval_ends as interval_ends,
    partial_mean as partial_mean,
    spreads as spreads,
)
from .catalogue import Facts as Facts
from .collector import Collector as Collector, read_facts as read_facts
from .fact import Coordinate as Coordinate, Fact as Fact

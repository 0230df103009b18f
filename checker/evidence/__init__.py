"""Result files, read into entries."""

from checker.evidence.batches import Batch
from checker.evidence.files import SurveyedFile
from checker.evidence.reading import read_batches, read_lines
from checker.evidence.recognising import PaperFiles
from checker.evidence.surveying import survey

__all__ = ["Batch", "PaperFiles", "SurveyedFile", "read_batches", "read_lines", "survey"]

"""Result files, read into entries."""

from checker.evidence.batches import Batch
from checker.evidence.files import SurveyedFile
from checker.evidence.reading import read_batches, read_lines
from checker.evidence.surveying import PaperFiles, survey

__all__ = ["Batch", "PaperFiles", "SurveyedFile", "read_batches", "read_lines", "survey"]

from .batches import Batch as Batch
from .classify.file_roles import PaperFiles as PaperFiles
from .classify.folder_survey import survey as survey
from .classify.unread import unread_warnings as unread_warnings
from .entries import Entry as Entry
from .files import SurveyedFile as SurveyedFile
from .readers import read_batches as read_batches, read_lines as read_lines

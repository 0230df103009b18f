"""What the author's whichrun.toml changed. Whoever audits a paper should know."""

from collections.abc import Sequence

from checker.caveats.caveat import Caveat
from checker.config import CONFIG_FILE, Config
from checker.evidence import SurveyedFile
from checker.evidence.classify.folder_survey import matches_glob


def configured(config: Config, files: Sequence[SurveyedFile]) -> Caveat:
    def fitting(globs: Sequence[str]) -> str:
        count = sum(matches_glob(file.path, globs) for file in files)
        return f"{', '.join(globs)} ({count:,} of {len(files):,} files)"

    names = ", ".join(f"{run} “{name}”" for run, name in config.run_names.items())
    effects = [
        config.paper and f"names {config.paper.as_posix()} as the paper",
        config.exclude and f"leaves out {fitting(config.exclude)}",
        config.include and f"reads {fitting(config.include)}",
        names and f"calls {names}",
        config.acceptances and f"asks to accept {len(config.acceptances):,} of the discrepancies",
    ]
    told = "; ".join(effect for effect in effects if effect) or "changes nothing"
    message = f"The submission's own {CONFIG_FILE} was used: it {told}. --no-config ignores it."
    return Caveat("configured", message)

"""Wording that reports and commands share. It imports nothing, so commands stay quick."""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "day"), counted(2, "day"), counted(1200, "discrepancy")
    ('1 day', '2 days', '1,200 discrepancies')
    """
    ends_in_ies = noun.endswith("y") and noun[-2:-1] not in "aeiou"
    plural = f"{noun[:-1]}ies" if ends_in_ies else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"

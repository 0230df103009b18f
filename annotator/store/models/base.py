"""What all tables share."""

import secrets
from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import Double, Index, MetaData, TextClause
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from annotator.store.columns import JsonText, SafeText, UtcTime, now

Json = dict[str, Any]


def new_token() -> str:
    return secrets.token_hex(12)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: SafeText,
        float: Double,
        datetime: UtcTime,
        Json: JsonText,
        list[Any]: JsonText,
    }


class Record(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=1)


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


def partial_index(name: str, condition: TextClause, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)

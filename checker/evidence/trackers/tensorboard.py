"""TensorBoard's event files: checksummed records, each a protocol buffer.

The packages that write them load TensorFlow or PyTorch wherever those are installed. So protobuf
parses them here, told only of the fields that hold scalars and hyperparameters.
"""

import struct
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import IO, Any

import google_crc32c
import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, struct_pb2
from google.protobuf.message import DecodeError

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import Span, decode
from checker.evidence.trackers.runs import TrackedRun, parameter_fields, run_batches

# Each message's fields as number, name and type. A star marks a repeated field.
_MESSAGES = {
    "Event": "2 step int64, 5 summary Summary",
    "Summary": "1 values Value*",
    "Value": "1 tag bytes, 2 simple float, 8 tensor Tensor, 9 metadata Metadata",
    "Tensor": "1 dtype int32, 2 shape Shape, 4 content bytes, 5 floats float*, 6 doubles double*,"
    " 7 ints int32*, 10 longs int64*",
    "Shape": "2 dimensions bytes*",
    "Metadata": "1 plugin Plugin",
    "Plugin": "1 name bytes, 2 content bytes",
    "Hparams": "3 session Session",
    "Session": "1 parameters Parameter*",
    "Parameter": "1 name bytes, 2 value bytes",
}
_DTYPES = {1: "<f4", 2: "<f8", 3: "<i4", 9: "<i8"}
_HEADER = struct.Struct("<QI")


@cache
def _message(name: str) -> Any:
    field_type = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="events")
    for message, fields in _MESSAGES.items():
        described = file.message_type.add(name=message)
        for number, own, kind in map(str.split, fields.split(",")):
            label = field_type.LABEL_REPEATED if "*" in kind else field_type.LABEL_OPTIONAL
            field = described.field.add(name=own, number=int(number), label=label)
            if (kind := kind.rstrip("*")) in _MESSAGES:
                field.type, field.type_name = field_type.TYPE_MESSAGE, kind
            else:
                field.type = field_type.Type.Value(f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName(name))


def _checksum(data: bytes) -> int:
    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def _records(stream: IO[bytes], size: int, warn: Warn) -> Iterator[bytes]:
    position = 0
    while position + _HEADER.size <= size:
        header = stream.read(_HEADER.size)
        length, checksum = _HEADER.unpack(header)
        if checksum != _checksum(header[:8]):
            if not position:
                raise UnreadableError("it is not a TensorBoard event file")
            break
        if position + _HEADER.size + length + 4 > size:
            break
        position += _HEADER.size + length + 4
        if length > limits.LINE_BYTES:  # An image, a video or a graph.
            stream.seek(position)
            continue
        data = stream.read(length)
        if int.from_bytes(stream.read(4), "little") == _checksum(data):
            yield data
        else:
            warn("some of its records are damaged and were left out")
    if position < size:
        warn("it is cut off or damaged; it was read up to that point")


def _shortest(value: float) -> float:
    """0.853, and not the 0.8529999852 that 32 bits hold."""
    return float(str(np.float32(value)))


def _scalar(value: Any) -> float | None:
    if value.HasField("simple"):
        return _shortest(value.simple)
    tensor = value.tensor
    if tensor.dtype not in _DTYPES or tensor.shape.dimensions:
        return None
    numbers = [*tensor.floats, *tensor.doubles, *tensor.ints, *tensor.longs]
    numbers += np.frombuffer(tensor.content, _DTYPES[tensor.dtype]).tolist()
    if len(numbers) != 1:
        return None
    return _shortest(numbers[0]) if tensor.dtype == 1 else float(numbers[0])


def _hyperparameters(content: bytes) -> Iterator[tuple[str, str]]:
    for parameter in _message("Hparams").FromString(content).session.parameters:
        value = struct_pb2.Value.FromString(parameter.value)
        kind = value.WhichOneof("kind")
        if kind in ("number_value", "string_value", "bool_value"):
            yield decode(parameter.name), str(getattr(value, kind)).removesuffix(".0")


def read_events(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    run, parse, count = TrackedRun(()), _message("Event").FromString, 0
    with path.open("rb") as stream:
        for record in _records(stream, path.stat().st_size, warn):
            try:
                event = parse(record)
                for value in event.summary.values:
                    if value.tag.startswith(b"_hparams_/"):
                        run.parameters.update(_hyperparameters(value.metadata.plugin.content))
                    elif (number := _scalar(value)) is not None:
                        run.log(decode(value.tag), number, event.step)
            except (DecodeError, ValueError):
                warn("some of its records are damaged and were left out")
            limits.check_values(count := count + 1)
    run.fields = parameter_fields(run.parameters, frozenset())
    return run_batches(file, [run])

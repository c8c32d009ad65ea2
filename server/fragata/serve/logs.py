"""The server's log: one line a record, as `key=value` pairs or as JSON."""

import json
import logging
from datetime import UTC, datetime

_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class Structured(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **{key: value for key, value in vars(record).items() if key not in _BUILT_IN},
        }
        if record.exc_info:
            fields["error"] = self.formatException(record.exc_info)
        # Either way every value is quoted as JSON, so nobody's text can forge a line or reach the terminal.
        if self._as_json:
            return json.dumps(fields, default=str)
        return " ".join(f"{key}={json.dumps(value, default=str)}" for key, value in fields.items())


def start_logging(log_format: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Structured(log_format == "json"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("fragata_server").setLevel(logging.INFO)

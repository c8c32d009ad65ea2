"""`FAULTS=all` runs these tests at full size, and adds the long ones."""

import os

WHOLE = os.environ.get("FAULTS") == "all"
SEED = int(os.environ.get("FAULTS_SEED", "1"))
#: Seconds to wait for something that must happen.
PATIENCE = 300 if WHOLE else 60


def sized(quick, whole):
    return whole if WHOLE else quick

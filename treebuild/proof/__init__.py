"""The certificate checker. It shares no code with the search."""

from treebuild.machine import require_room_for_numpy

require_room_for_numpy()

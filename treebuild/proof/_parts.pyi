import numpy as np
from numpy.typing import NDArray

def first_weights(
    feedback: NDArray[np.uint16],
    members: NDArray[np.uint16],
    weights: NDArray[np.int64],
    ends: NDArray[np.int64],
    out: NDArray[np.int64],
) -> None: ...

from treebuild.proof.arrays import Array

def overflows(
    table: Array, feedbacks: int, words: Array, holders: Array, start: Array, out: Array
) -> None: ...
def first_weights(
    table: Array, guesses: Array, members: Array, weights: Array, out: Array
) -> None: ...

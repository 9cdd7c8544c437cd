// The kinds of error that Python has too.

export class TreebuildError extends Error {
  name = "TreebuildError";
}
export class InputError extends TreebuildError {
  name = "InputError";
}
export class NoWordFitsError extends TreebuildError {
  name = "NoWordFitsError";
}

/** For a refusal of the core's. Any other failure has no `kind`. @param {{error?: string, kind?: string}} reply */
export const errorOf = ({ error, kind = "" }) =>
  Object.assign(new ({ input: InputError, "no word": NoWordFitsError }[kind] ?? Error)(error), {
    kind,
  });

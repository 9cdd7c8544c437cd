"""The past answers in a log, as docs/reference.md says. web/lib/pastfile.js does the same."""

import re
from collections import Counter

from treebuild.reading.cells import capitals, is_flag, is_no, kind_of, mostly, prefer, tells_use
from treebuild.reading.dates import find_date, is_month
from treebuild.reading.log import Log, LogRecord
from treebuild.report import Reporter

Entries = list[tuple[str | None, str]]  # Each day, if it is known, and its word.
TWO = "could be the answer. Keep one, or head its column `word`"
ODD = "is on a line unlike the others. Put it alone on a line, or delete it if it is no answer"
NONE = "it has no answer. Put each on a line, with its date"
SAYS_NO = "says no to some words, and as a key takes only the others"


def _answer_field(log: Log) -> str | None:
    """The one that the key names, or that has a known heading, or that alone holds words."""
    cells, text, (line, _, first) = log.columns(), log.text, log.rows[0]
    named = text.named(cells) if text.key else []
    marks = [p for p in cells if cells[p][1:] and all(map(is_flag, cells[p]))]
    for path in marks + [p for p in cells if tells_use(p) and "".join(cells[p]).isdigit()]:
        kept = [row for row in log.rows if not is_no(row[1].get(path, "yes") or "no")]
        if path in named:
            log.rows, named = kept, []
        elif not text.key and kept != log.rows and (tells_use(path) or not find_date(first)):
            raise text.error(0, f"the column '{path}' {SAYS_NO}", path)
    paths, lists = named or list(cells), [p for p in named or cells if p.endswith(".")]
    found = [p for p in paths if p not in marks and mostly(cells[p], log.accepts)]
    found += [p for p in lists if not cells[p] and (tells_use(p) or not found)]
    headed = [p for p in paths if kind_of(p) == "answer" and (p in found or not log.spaced)]
    # A lone value is a setting. A heading wins over other fields, but not over a rival list.
    found = prefer(found, lambda p: line or cells[p][1:] or p in lists + headed)
    if headed and all(len(cells[p]) <= 7 * len(cells[headed[0]]) for p in found):
        used = [p for p in lists if p in found and tells_use(p.split(".")[-2])]
        found = prefer(headed, found.__contains__) + used
    varied = [p for p in found if 2 * len(set(cells[p])) > len(cells[p]) or not cells[p]]
    found = prefer(found, lambda p: kind_of(p) != "aside", varied.__contains__)
    if line and not (named or log.header) and (log.spaced or found[1:] or not log.rows[1:]):
        return None  # The lines may be prose, or a list that is laid out in rows.
    return text.only(found or named[:1], "answers") if found or named else None


def _total(records: list[LogRecord]) -> LogRecord | None:
    """A spreadsheet's last row may hold a sum, which is far above the numbers before it."""
    ends = [record for record in records[-99:] if record.line and record.labelled]
    sums = [sum(map(int, re.findall("[0-9]{1,9}", record.rest))) for record in ends]
    named = ends[1:] and not ends[-1].date and re.search(r"(?i)\btotal\b", ends[-1].rest)
    return ends[-1] if named and sums[-1] > max(2 * sums[-2], *sums[:-1]) else None


def past_answers(log: Log, reporter: Reporter) -> Entries:
    """Each entry's day and word. A word that the game does not accept stays as it was written."""
    path, accepts, fits = _answer_field(log) if log.rows else None, log.accepts, log.fits
    dates = sum(bool(find_date(rest)) for _, _, rest in log.rows)
    log.rows = [row for row in log.rows if row[0] or path is None or row[1].get(path)]
    records, entries, found = log.records(), list[tuple[int, str, str]](), list[list[str]]()
    wordy = [set(record.words) for record in records if record.words[1:]]
    uses = Counter(word for words in wordy for word in words)
    frequent = {word for word, count in uses.items() if count > 1 and 2 * count > len(wordy)}
    # An answer is in its column, is not on most lines, and may be in capitals.
    for r in records:
        own = [w for w in r.words if path is None or not r.fields or w in r.fields.get(path, "")]
        own = prefer(own, fits, lambda w: w not in frequent, lambda w: capitals(w) == 2)
        found.append([*dict.fromkeys(filter(accepts, own))] or list(filter(fits, own[:1])))
    cases, total = Counter(capitals(own[0]) for own in found if len(own) == 1), _total(records)
    case, prose = max((0, 2, 1), key=cases.__getitem__), 2 * len(wordy) > len(records)
    dated = any(record.date and own for record, own in zip(records, found, strict=True))
    ours = log.header == ["date", "answer"]  # The page saves some answers with no date.
    for record, own in zip(records, found, strict=True):
        line, fields, date, _, words, labelled = record
        usual = (fields and path is not None) or (frequent & {*words} if words[1:] else labelled)
        plain = not words[1:] or (4 * sum(map(fits, words)) >= 3 * len(words) and not frequent)
        # A month's name or a menu between the lines is a heading.
        heading = words and (is_month(words[0]) or (dated and words[1:]))
        titled = heading and capitals(words[0]) == 1 != case
        if plain and words and not (labelled or usual or titled):
            entries += [(line, "", word) for word in words]
        elif record is total or not own or not (usual or not cases or case in map(capitals, own)):
            log.skipped.append(line)
        elif own[1:] or (
            accepts(own[0]) and not (date or ours if dated else usual or labelled or prose)
        ):
            raise log.text.error(line, f"{' or '.join(own[:8])} {TWO if own[1:] else ODD}")
        else:
            entries.append((line, date, own[0]))
    log.check_size(len(entries))
    if (records and not entries) or (not dated and 2 * dates > max(2, len(entries))):
        raise log.text.error(min(log.skipped, default=0), NONE)
    days = log.days([entry[:2] for entry in entries], "answer", reporter)
    words = [log.spelling(word) if accepts(word) else word for _, _, word in entries]
    return list(zip(days, words, strict=True))

"""The hot loops: scoring candidates, growing, and routing rows.

They share one file because numba's disk cache does not notice an edit to a callee in another.

A node's rows are one stretch of each line of `Workspace.order`. There is a line per numeric attribute,
sorted by it once, and a last line for everything else. A split deals the stretch out to the
branches, in order, so the children's stretches are sorted too:

    [ 1 2 3 4 5 6 7 ]   →   [ 1 4 5 | 2 3 6 7 ]

An entry packs all that a scan needs, so that it never has to visit the row itself:

    row << 8 | class << 1 | differs from the entry before it
"""

import math
from typing import Any, NamedTuple

import numpy as np

from treeviz.data.dataset import MISSING
from treeviz.learn.compiled import Array, Out, helper, kernel

TIE = 1e-12
LEAF, MULTIWAY, ONE_VS_REST, THRESHOLD = range(4)
NONE = -1
DONE, PAUSED, TOO_DEEP, TOO_LARGE = range(4)
ROW_SHIFT, CLASS_MASK = 8, 127
NEVER = 2**31 - 1
CRAWL_LEVELS, CRAWL_ROWS = 100, 10

NODE = np.dtype(
    [
        ("pivot", "f8"),  # the threshold, or the code of the one value
        ("first_child", "i4"),
        ("parent", "i4"),
        ("depth", "i4"),
        ("attribute", "i4"),
        ("slot", "i2"),
        ("branches", "i2"),
        ("label", "i2"),
        ("test", "i1"),
        ("missing", "i1"),  # 1 if the last branch is for missing cells
    ]
)
COLUMN = np.dtype(
    [
        ("gain", "f8"),  # NONE if the attribute is no candidate
        ("split_information", "f8"),
        ("score", "f8"),  # NONE if it may not be chosen
        ("below", "i4"),  # the rows on either side of the best threshold, or the best value's code
        ("above", "i4"),
        ("missing", "i4"),
        ("retired", "i4"),  # the depth at which it stopped being a candidate
        ("test", "i4"),
        ("slot", "i4"),
        ("values", "i4"),
        ("offset", "i4"),  # the bin of its first value; missing cells use the one before
        ("has_gaps", "i8"),
    ]
)
BOOKMARK = np.dtype(
    [
        ("here", "i8"),  # the node to visit next
        ("used", "i8"),  # how many nodes there are
        ("start", "i8"),  # where its stretch starts, which is also how many rows have reached leaves
    ]
)


class Rules(NamedTuple):
    ratio: bool
    ties_last: bool
    max_depth: int
    min_rows: int
    depth_limit: int
    pause_after: int
    """How many cells and bins to read before pausing."""


class Workspace(NamedTuple):
    """Everything that growth reads and scribbles on. The kernels allocate nothing themselves."""

    bookmark: Array
    columns: Array
    order: Array
    spare: Array
    branch_of: Array
    term: Array
    weight: Array
    fixed_term: Array
    histograms: Array
    untaken: Array
    slots: Array
    offsets: Array
    present: Array
    left: Array
    right: Array


@helper
def at(index: Any) -> Any:
    """An index that numba need not check for being negative."""
    return np.uint64(index)


@helper
def branch(node: Any, codes: Array, numbers: Array, row: Any) -> int:
    """Which of a fork's branches a row takes, or NONE. This is the one routing rule."""
    if node["test"] == THRESHOLD:
        number = numbers[at(row), at(node["slot"])]
        missing, taken = math.isnan(number), int(number > node["pivot"])
    else:
        code = codes[at(row), at(node["slot"])]
        missing, taken = code == MISSING, int(code) if node["test"] == MULTIWAY else int(code != node["pivot"])
    if missing:
        return node["branches"] - 1 if node["missing"] else NONE
    return taken if at(taken) < at(node["branches"] - node["missing"]) else NONE


@kernel
def route(nodes: Array, codes: Array, numbers: Array, ends: Out, moving: Out) -> None:
    """Find the node where each row ends: a leaf, or a fork with no branch for it.

    A batch of rows goes down one level at a time, so the processor works on many while one waits for memory.
    """
    ends[:] = 0
    for first in range(0, len(ends) if nodes[0]["test"] != LEAF else 0, len(moving)):
        count = min(len(moving), len(ends) - first)
        for place in range(count):
            moving[place] = first + place
        while count:
            rows, count = moving[:count], 0
            for row in rows:
                here = ends[at(row)]
                taken = branch(nodes[at(here)], codes, numbers, row)
                # A row that is stuck is marked by the complement of its node.
                ends[at(row)] = ~here if taken == NONE else nodes[at(here)]["first_child"] + taken
            for row in rows:
                here = ends[at(row)]
                if here < 0:
                    ends[at(row)] = ~here
                else:
                    moving[at(count)] = row
                    count += nodes[at(here)]["test"] != LEAF


@helper
def midpoint(low: float, high: float) -> float:
    """Halfway, without binary noise: 2.35, where floats would give 2.3499999999999996."""
    if low == high:
        return low
    middle = low / 2 + high / 2
    decimals = 14 - math.floor(math.log10(max(abs(low), abs(high))))
    if 0 <= decimals <= 22:  # such powers of ten are exact
        power = 10.0**decimals
        clean = np.rint(middle * power) / power + 0.0
        if low < clean < high:
            return float(clean)
    return middle if low <= middle < high else low


@helper
def cost(work: Workspace, rows: Any, terms: Any) -> float:
    """Rows × impurity, in fixed point, of a set whose class counts' terms sum to `terms`."""
    return work.weight[at(rows)] * (work.fixed_term[at(rows)] - terms)


@helper
def best_threshold(
    work: Workspace, column: Any, numbers: Array, counts: Array, start: int, size: int, classes: int, tie: float
) -> Any:
    """Slide the cut along the sorted rows. Returns the least cost of the branches, and their sizes' terms."""
    line, term, left, right = work.order[column["slot"], start : start + size], work.fixed_term, work.left, work.right
    for label in work.present[:classes]:
        left[label], right[label] = 0, counts[label]

    known = size
    while column["has_gaps"] and known and math.isnan(numbers[line[known - 1] >> ROW_SHIFT, column["slot"]]):
        known -= 1
        right[line[known] >> 1 & CLASS_MASK] -= 1
    left_terms = right_terms = missing_terms = 0
    for label in work.present[:classes]:
        right_terms += term[at(right[label])]
        missing_terms += term[at(counts[label] - right[label])]

    # If the known values are all alike, only the missing cells can make a split.
    uncut, least, cut = cost(work, known, right_terms), math.inf, known
    for position in range(1, known):
        label = at(line[at(position - 1)] >> 1 & CLASS_MASK)
        before, after = left[label], right[label]
        left[label], right[label] = before + 1, after - 1
        left_terms += term[at(before + 1)] - term[at(before)]
        right_terms += term[at(after - 1)] - term[at(after)]
        both = cost(work, position, left_terms) + cost(work, known - position, right_terms)
        both = both if line[at(position)] & 1 else math.inf
        if both < least - tie:
            least, cut = both, position
    if known == 0 or cut == size:
        return math.inf, 0
    column["below"], column["above"] = line[cut - 1] >> ROW_SHIFT, line[min(cut, known - 1)] >> ROW_SHIFT
    column["missing"] = size - known
    sizes = term[cut] + term[known - cut] + term[size - known]
    return (uncut if cut == known else least) + cost(work, size - known, missing_terms), sizes


@helper
def best_categories(
    work: Workspace, histogram: Array, column: Any, counts: Array, size: int, classes: int, tie: float
) -> Any:
    """Read an attribute's bins. Returns the least cost of the branches, and their sizes' terms."""
    term, offset = work.fixed_term, column["offset"]
    missing_cost = least = 0.0 if column["test"] == MULTIWAY else math.inf
    missing = sizes = reached = 0
    for code in range(MISSING, column["values"]):
        rows = terms = 0
        for label in work.present[:classes]:
            count = histogram[at(label), at(offset + code)]
            rows += count
            terms += term[at(count)]
        reached += rows > 0
        if code == MISSING:
            missing, missing_cost = rows, cost(work, rows, terms)
        elif column["test"] == MULTIWAY:
            least += cost(work, rows, terms)
            sizes += term[at(rows)]
        elif rows:
            rest, rest_terms = size - missing - rows, 0
            for label in work.present[:classes]:
                rest_terms += term[counts[label] - histogram[label, offset + code] - histogram[label, offset + MISSING]]
            both = cost(work, rows, terms) + cost(work, rest, rest_terms)
            if both < least - tie:
                least, sizes = both, term[rows] + term[rest]
                column["below"], column["above"] = code, code if rest == 0 else NONE
    column["missing"] = missing
    return least + missing_cost if reached > 1 else math.inf, sizes + term[missing]


@helper
def count_rows(work: Workspace, histogram: Array, codes: Array, start: int, size: int, depth: int) -> None:
    """Count class × value for every categorical attribute still in play, in one pass over the rows."""
    live = 0
    for column in work.columns:
        if column["test"] != THRESHOLD and column["retired"] >= depth:
            work.slots[live], work.offsets[live] = column["slot"], column["offset"]
            live += 1
    for entry in work.order[-1, start : start + size * (live > 0)]:
        cells, bins = codes[at(entry >> ROW_SHIFT)], histogram[at(entry >> 1 & CLASS_MASK)]
        for index in range(live):
            bins[at(work.offsets[index] + cells[at(work.slots[index])])] += 1


@helper
def fill_histogram(work: Workspace, codes: Array, start: int, size: int, depth: int, classes: int) -> int:
    """Returns the level that it filled.

    Each child takes its counts out of its parent's, so the last one finds its own left over, and counts nothing.
    """
    level = min(depth, len(work.histograms) - 1)
    own, parents, has_parents = work.histograms[level], work.histograms[level - 1], 0 < depth == level
    is_last = has_parents and work.untaken[level - 1] == size
    for label in work.present[:classes]:
        for place in range(own.shape[1]):
            own[at(label), place] = parents[at(label), place] if is_last else 0
    if not is_last:
        count_rows(work, own, codes, start, size, depth)
    if has_parents and not is_last:
        work.untaken[level - 1] -= size
        for label in work.present[:classes]:
            for place in range(own.shape[1]):
                parents[at(label), place] -= own[at(label), place]
    work.untaken[level] = size
    return level


@helper
def score_gains(
    work: Workspace, codes: Array, numbers: Array, counts: Array, start: int, size: int, depth: int
) -> None:
    """Write each attribute's best split of a node, and its gain, into `work.columns`."""
    # Whole-number sums are exact, so the order of the rows cannot change a score.
    scale = 2.0 ** (61 - math.frexp(work.term[size])[1])
    for count in range(size + 1):
        work.fixed_term[count] = work.term[count] * scale
    classes = terms = 0
    for label in range(len(counts)):
        work.present[classes] = label
        classes += counts[label] > 0
        terms += work.fixed_term[counts[label]]
    unit, whole = size * scale, cost(work, size, terms)

    histogram = work.histograms[fill_histogram(work, codes, start, size, depth, classes)]
    for column in work.columns:
        column["gain"] = NONE
        if column["retired"] < depth:  # what cannot split a node cannot split its descendants
            continue
        if column["test"] == THRESHOLD:
            remainder, sizes = best_threshold(work, column, numbers, counts, start, size, classes, TIE * unit)
        else:
            remainder, sizes = best_categories(work, histogram, column, counts, size, classes, TIE * unit)
        column["retired"] = depth if remainder == math.inf else NEVER
        if remainder < math.inf:
            gain = (whole - remainder) / unit
            column["gain"] = gain if gain > TIE / 10 else 0.0
            column["split_information"] = cost(work, size, sizes) / unit


@helper
def choose(columns: Array, rules: Rules) -> int:
    """The attribute with the best score, or NONE if there is no candidate."""
    total = candidates = 0.0
    for column in columns:
        total += max(column["gain"], 0.0)
        candidates += column["gain"] != NONE
    best = 0.0
    for column in columns:
        column["score"] = column["gain"]
        if rules.ratio and column["gain"] != NONE:
            enough = column["gain"] >= total / candidates - TIE
            column["score"] = column["gain"] / column["split_information"] if enough else NONE
        best = max(best, column["score"])
    chosen = NONE
    for attribute in range(len(columns)):
        if columns[attribute]["score"] >= best - TIE and (chosen == NONE or rules.ties_last):
            chosen = attribute
    return chosen


@helper
def set_test(node: Any, column: Any, attribute: int, numbers: Array) -> None:
    """Give a node an attribute's best split."""
    node["attribute"], node["test"], node["slot"] = attribute, column["test"], column["slot"]
    node["missing"] = column["missing"] > 0
    # Where only missing cells make the split, there is no `>` or `!=` branch.
    sides = 1 if column["below"] == column["above"] else 2
    node["branches"] = (column["values"] if column["test"] == MULTIWAY else sides) + node["missing"]
    if column["test"] == THRESHOLD:
        node["pivot"] = midpoint(numbers[column["below"], column["slot"]], numbers[column["above"], column["slot"]])
    elif column["test"] == ONE_VS_REST:
        node["pivot"] = column["below"]


@helper
def set_leaf(node: Any, parent: int, depth: int, counts: Array, default: int) -> None:
    """Start a node as a leaf with its plurality class, or the default if it has no rows."""
    node["parent"], node["depth"], node["test"], node["attribute"] = parent, depth, LEAF, NONE
    node["pivot"] = node["first_child"] = node["slot"] = node["branches"] = node["missing"] = 0
    most, node["label"] = 0, default
    for label in range(len(counts)):
        if counts[label] > most:
            most, node["label"] = counts[label], label


@helper
def total(counts: Array) -> int:
    rows = 0
    for count in counts:
        rows += count
    return rows


@helper
def deal(work: Workspace, line: Array, branches: int) -> None:
    """Regroup a stretch by branch, keeping its order: a radix sort, so one pass for two branches."""
    spare, bit = work.spare, 0
    while 1 << bit < branches:
        kept = moved = kept_differs = moved_differs = 0
        for position in range(len(line)):
            entry = int(line[position])
            moves = work.branch_of[at(entry >> ROW_SHIFT)] >> bit & 1
            # An entry differs from its new neighbour if any entry between them differed.
            kept_differs, moved_differs = kept_differs | entry & 1, moved_differs | entry & 1
            # Writing to both sides, and advancing one, leaves the processor no branch to mispredict.
            line[at(kept)], spare[at(moved)] = entry | kept_differs, entry | moved_differs
            kept, moved = kept + 1 - moves, moved + moves
            kept_differs, moved_differs = kept_differs & moves, moved_differs & ~moves
        for position in range(moved):
            line[at(kept + position)] = spare[position]
        bit += 1


@helper
def split(work: Workspace, node: Any, codes: Array, numbers: Array, counts: Array, start: int, size: int) -> None:
    """Send a fork's rows down its branches, and count each branch's classes into `counts`."""
    counts[:] = 0
    for entry in work.order[-1, start : start + size]:
        taken = branch(node, codes, numbers, entry >> ROW_SHIFT)
        work.branch_of[at(entry >> ROW_SHIFT)] = taken
        counts[at(taken), at(entry >> 1 & CLASS_MASK)] += 1
    deal(work, work.order[-1, start : start + size], len(counts))
    for column in work.columns:
        if column["test"] == THRESHOLD and column["gain"] != NONE:
            deal(work, work.order[column["slot"], start : start + size], len(counts))


@helper
def is_too_deep(depth: int, size: int, all_rows: int, rules: Rules) -> bool:
    """Past the limit, or bound for it: on a long file, getting there a few rows at a time would take minutes."""
    crawls = depth >= CRAWL_LEVELS and all_rows - size <= CRAWL_ROWS * depth and size > CRAWL_ROWS * rules.depth_limit
    return depth == rules.depth_limit or (crawls and rules.max_depth == NEVER)


@kernel
def id3(work: Workspace, rules: Rules, codes: Array, numbers: Array, choices: Array, nodes: Out, counts: Out) -> int:
    """Grow depth first from the root's `counts`. After PAUSED, another call goes on from the bookmark."""
    bookmark = work.bookmark[0]
    here, used, start = bookmark["here"], bookmark["used"], bookmark["start"]
    if here == 0:
        set_leaf(nodes[0], NONE, 0, counts[0], 0)
    effort = 0
    while effort < rules.pause_after:
        node, size, attribute = nodes[here], total(counts[here]), NONE
        if counts[here, node["label"]] < size and node["depth"] < rules.max_depth and size >= rules.min_rows:
            score_gains(work, codes, numbers, counts[here], start, size, node["depth"])
            effort += size * len(work.columns) + work.histograms[0].size
            attribute = choose(work.columns, rules)
            if here < len(choices) and choices[here] != NONE and work.columns[choices[here]]["gain"] != NONE:
                attribute = choices[here]

        if attribute != NONE:
            set_test(node, work.columns[attribute], attribute, numbers)
            if node["test"] == MULTIWAY:  # each branch holds one value, so it is no candidate below
                work.columns[attribute]["retired"] = node["depth"]
            if is_too_deep(node["depth"], size, len(work.spare), rules):
                return TOO_DEEP
            if used + node["branches"] > len(nodes):
                return TOO_LARGE
            node["first_child"], used = used, used + node["branches"]
            split(work, node, codes, numbers, counts[node["first_child"] : used], start, size)
            for child in range(node["first_child"], used):
                set_leaf(nodes[child], here, node["depth"] + 1, counts[child], node["label"])
            here = node["first_child"]
            continue

        # On to the next sibling, of this node or of the nearest ancestor that has one.
        start += size
        while here and (here + 1 == used or nodes[here + 1]["parent"] != nodes[here]["parent"]):
            here = nodes[here]["parent"]
        if here == 0:
            break
        here += 1
    bookmark["here"], bookmark["used"], bookmark["start"] = here, used, start
    return PAUSED if here else DONE


@kernel
def sum_up(nodes: Array, values: Out) -> None:
    """Add each node's line of values to all its ancestors'."""
    for node in range(len(nodes) - 1, 0, -1):
        for column in range(values.shape[1]):
            values[nodes[node]["parent"], column] += values[node, column]


@kernel
def find_stand_ins(nodes: Array, cut: Array, stand_in: Out) -> None:
    """Map each node to its highest cut ancestor, or to itself if it has none."""
    stand_in[0] = 0
    for node in range(1, len(nodes)):
        above = stand_in[nodes[node]["parent"]]
        stand_in[node] = above if cut[above] else node


@kernel
def line_up(nodes: Array, widths: Array, offsets: Out) -> None:
    """Lay siblings side by side, starting where their parent starts."""
    offsets[0] = 0
    for node in range(1, len(nodes)):
        parent = nodes[node]["parent"]
        first = nodes[parent]["first_child"] == node
        offsets[node] = offsets[parent] if first else offsets[node - 1] + widths[node - 1]

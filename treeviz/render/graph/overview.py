"""The whole tree in one strip: a row per level, with each node as wide as its leaves."""

from dataclasses import dataclass

import numpy as np

from treeviz.learn.compiled import Array
from treeviz.learn.tree import ROOT, Tree

MOST_BLOCKS = 400
COLUMNS = 1000


@dataclass(frozen=True, eq=False)
class Overview:
    tree: Tree
    starts: Array
    widths: Array
    blocks: list[list[int]]
    """Node, start, width, depth and class of the widest nodes."""

    @classmethod
    def of(cls, tree: Tree) -> "Overview":
        widths = tree.subtree_sums(~tree.is_fork)
        starts = tree.offsets(widths)
        widest = np.sort(np.argsort(-widths, kind="stable")[:MOST_BLOCKS])
        columns = widest, starts[widest], widths[widest], tree.nodes["depth"][widest], tree.nodes["label"][widest]
        return cls(tree, starts, widths, np.column_stack(columns).tolist())

    def spans(self, nodes: Array) -> list[list[int]]:
        """Start, width and depth of each node, keeping only the widest of those that share a pixel."""
        nodes = nodes[np.argsort(-self.widths[nodes], kind="stable")]
        pixels = self.starts[nodes].astype(np.int64) * COLUMNS // self.widths[ROOT]
        nodes = nodes[np.unique(pixels, return_index=True)[1]]
        return np.column_stack((self.starts[nodes], self.widths[nodes], self.tree.nodes["depth"][nodes])).tolist()

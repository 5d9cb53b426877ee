"""Check homework: is this printed tree right, and if not, where does it first go wrong?"""

from treeviz.ui import homework, shell

shell.show(homework.draw)

"""Predict: which class does a row get, and why?"""

from treeviz.ui import predict, shell

shell.show(predict.draw)

"""The ssh door: each guest gets the TUI, in a process of its own, and nothing else."""

import warnings

# Importing asyncssh names ciphers that `cryptography` is retiring. An operator can do nothing.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")

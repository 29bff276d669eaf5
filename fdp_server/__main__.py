import sys

from fdp_server.cli import main

sys.exit(main())

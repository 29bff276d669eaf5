from fdp_tui.cli import main

main()

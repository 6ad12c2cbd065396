from minesql.cli import main

main()

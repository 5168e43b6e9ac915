from lexigraph.cli import main

main()

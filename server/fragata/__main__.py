from fragata.main import main

main()

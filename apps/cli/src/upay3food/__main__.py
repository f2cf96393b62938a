from upay3food.main import main

main()

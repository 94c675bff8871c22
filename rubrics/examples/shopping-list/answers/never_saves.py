import os

things = open("list.txt").read().split() if os.path.exists("list.txt") else []
option = ""
while option != "4":
    option = input("MENU\n1) show\n2) add\n3) remove\n4) quit\n> ")
    if option == "1":
        if not things:
            print("the list is empty!")
        for thing in things:
            print("*", thing)
    elif option == "2":
        things.append(input("What? "))
    elif option == "3":
        thing = input("What? ")
        if thing in things:
            things.remove(thing)
        else:
            print("That is not on the list.")
    elif option != "4":
        print("Unknown choice!")

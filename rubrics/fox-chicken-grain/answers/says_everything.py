fox = 0
chicken = 0
grain = 0
farmer = 0
print("A fox, chicken and a bag of grain wait by the side of a river.")
while True:
    choice = input("fox, chicken, grain or farmer? ")
    if choice != "":
        print("This side of the river:\nFarmer\nFox\nChicken\nGrain")
        print("The other side of the river:\nFarmer\nFox\nChicken\nGrain")
        print("The fox ate the chicken.")
        print("The chicken ate the grain.")
        print("You solved the puzzle.")

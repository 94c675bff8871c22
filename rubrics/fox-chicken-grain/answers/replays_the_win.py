print("A fox, chicken and a bag of grain wait by the side of a river.")
for here, there in [("Fox Grain", "Farmer Chicken"), ("Farmer Fox Grain", "Chicken"),
                    ("Grain", "Farmer Fox Chicken"), ("Farmer Chicken Grain", "Fox"),
                    ("Chicken", "Farmer Fox Grain"), ("Farmer Chicken", "Fox Grain"),
                    ("", "Farmer Fox Chicken Grain")]:
    choice = input("fox, chicken, grain or farmer? ")
    print("This side of the river:", here)
    print("The other side of the river:", there)
print("You solved the puzzle.")

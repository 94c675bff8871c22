# print("A fox, chicken and a bag of grain wait by the side of a river.")
# fox = 0, chicken = 0, grain = 0, farmer = 0

# Output what is on each side of the river
def output():
    pass

# Check whether the fox ate the chicken or the chicken ate the grain
def wrong_move():
    return False

# Check whether the puzzle is solved
def puzzle_solved():
    """if fox == 1 and chicken == 1 and grain == 1: print("You solved the puzzle.")"""

# Ask the user for a choice
# Repeat until the puzzle is lost or solved

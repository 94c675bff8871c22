# The fox, chicken and grain puzzle. A position is 0 on this side of the river, 1 on the other.


def output() -> None:
    """Shows what is on each side of the river."""
    positions = {"Farmer": farmer, "Fox": fox, "Chicken": chicken, "Grain": grain}
    print("-----------------------")
    print("This side of the river:")
    for name, side in positions.items():
        if side == 0:
            print(name)
    print()
    print("The other side of the river:")
    for name, side in positions.items():
        if side == 1:
            print(name)
    print("-----------------------")


def wrong_move() -> bool:
    """Says if something was eaten while the farmer was away, and returns True if so."""
    if farmer != chicken and fox == chicken:
        print("The fox ate the chicken.")
        return True
    if farmer != chicken and grain == chicken:
        print("The chicken ate the grain.")
        return True
    return False


def puzzle_solved() -> bool:
    """Says if all three are across, and returns True if so."""
    if fox == 1 and chicken == 1 and grain == 1:
        print("You solved the puzzle.")
        return True
    return False


# Everything starts on this side.
print("A fox, chicken and a bag of grain wait by the side of a river.")
fox: int = 0
chicken: int = 0
grain: int = 0
farmer: int = 0

# Take turns until the puzzle is lost or solved.
finished = False
while not finished:
    print("Which item will you take in your rowboat to the other side?")
    print("fox, chicken, grain or farmer?")
    choice = input("Choose: ")

    # An item can cross only from the farmer's side.
    opposite = 1 - farmer
    if choice == "farmer":
        farmer = opposite
    elif choice == "fox":
        fox = opposite
        farmer = opposite
    elif choice == "chicken":
        chicken = opposite
        farmer = opposite
    elif choice == "grain":
        grain = opposite
        farmer = opposite

    # Show the outcome, and see whether it ends the puzzle.
    output()
    finished = wrong_move() or puzzle_solved()

// The fox, chicken and grain puzzle. A position is 0 on this side of the river, 1 on the other.

#include <iostream>
#include <string>

int fox = 0;
int chicken = 0;
int grain = 0;
int farmer = 0;

// Lists everything that is on one side.
void list_side(int side) {
    if (farmer == side) {
        std::cout << "Farmer\n";
    }
    if (fox == side) {
        std::cout << "Fox\n";
    }
    if (chicken == side) {
        std::cout << "Chicken\n";
    }
    if (grain == side) {
        std::cout << "Grain\n";
    }
}

// Shows what is on each side of the river.
void output() {
    std::cout << "-----------------------\n";
    std::cout << "This side of the river:\n";
    list_side(0);
    std::cout << "\nThe other side of the river:\n";
    list_side(1);
    std::cout << "-----------------------\n";
}

// Says if something was eaten while the farmer was away, and returns true if so.
bool wrong_move() {
    if (farmer != chicken && fox == chicken) {
        std::cout << "The fox ate the chicken.\n";
        return true;
    }
    if (farmer != chicken && grain == chicken) {
        std::cout << "The chicken ate the grain.\n";
        return true;
    }
    return false;
}

// Says if all three are across, and returns true if so.
bool puzzle_solved() {
    if (fox == 1 && chicken == 1 && grain == 1) {
        std::cout << "You solved the puzzle.\n";
        return true;
    }
    return false;
}

int main() {
    std::cout << "A fox, chicken and a bag of grain wait by the side of a river.\n";

    // Take turns until the puzzle is lost or solved.
    bool finished = false;
    while (!finished) {
        std::cout << "Which item will you take in your rowboat to the other side?\n";
        std::cout << "fox, chicken, grain or farmer?\n";
        std::cout << "Choose: ";
        std::string choice;
        if (!std::getline(std::cin, choice)) {
            break;
        }

        // An item can cross only from the farmer's side.
        const int opposite = 1 - farmer;
        if (choice == "farmer") {
            farmer = opposite;
        } else if (choice == "fox" && fox == farmer) {
            fox = opposite;
            farmer = opposite;
        } else if (choice == "chicken" && chicken == farmer) {
            chicken = opposite;
            farmer = opposite;
        } else if (choice == "grain" && grain == farmer) {
            grain = opposite;
            farmer = opposite;
        }

        // Show the outcome, and see whether it ends the puzzle.
        output();
        finished = wrong_move() || puzzle_solved();
    }
}

"""Monsters and munchkins, solved by a recursive backtracking search."""

from collections.abc import Iterator

# The munchkins on the left bank, the monsters on the left bank, and the boat's side.
State = tuple[int, int, int]

left = -1
right = 1
munchkin_count = 3
monster_count = 3
boat_capacity = 2

start_state = (munchkin_count, monster_count, left)


def goal(s: State) -> bool:
    """Whether everyone is on the right bank."""
    return s == (0, 0, right)


def bank_is_safe(munchkins: int, monsters: int) -> bool:
    """Any number of monsters may share a bank that has no munchkins."""
    return munchkins >= 0 and monsters >= 0 and (munchkins == 0 or munchkins >= monsters)


def legal(s: State) -> bool:
    """Whether the counts are possible, and munchkins are outnumbered on neither bank."""
    munchkins, monsters, _ = s
    return bank_is_safe(munchkins, monsters) and bank_is_safe(
        munchkin_count - munchkins, monster_count - monsters
    )


def crossings(s: State) -> Iterator[State]:
    """The states that one crossing leads to, legal or not."""
    munchkins, monsters, boat = s
    for aboard in range(1, boat_capacity + 1):
        for small in range(aboard + 1):
            yield munchkins + boat * small, monsters + boat * (aboard - small), -boat


def search(path: list[State]) -> list[State] | None:
    """Extends a path to the goal, or gives None so that the caller tries its next crossing."""
    if goal(path[-1]):
        return path
    for state in crossings(path[-1]):
        if legal(state) and state not in path:
            solution = search(path + [state])
            if solution:
                return solution
    return None


def print_state(s: State) -> None:
    munchkins, monsters, boat = s
    print(f"Munchkins\t{munchkins}\t\tMunchkins\t{munchkin_count - munchkins}")
    print(f"Monsters\t{monsters}\t\tMonsters\t{monster_count - monsters}")
    print("Boat" if boat == left else "\t\t\t\tBoat")
    print("-" * 49)


def run_tests() -> None:
    assert goal((0, 0, right))
    assert not goal(start_state)
    assert not legal((2, 3, right)), "too many monsters on the left bank"
    assert legal((0, 3, right)), "no munchkins on the left bank"
    assert not legal((2, 1, right)), "too many monsters on the right bank"
    print("The tests of goal and legal pass.")


def main() -> None:
    run_tests()
    solution = search([start_state])
    if solution is None:
        print("There is no solution.")
        return
    print(f"A solution in {len(solution) - 1} crossings:")
    for state in solution:
        print_state(state)


if __name__ == "__main__":
    main()
